"""What the loop asks of a screen."""

from collections.abc import Sequence
from pathlib import Path

from take0.ui.input.commands import Command, command_for
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.widgets.toasts import BELOW_SCORE, TOP_RIGHT, Column


class Screen:
    """One screen of a program. The top one of the stack gets all input."""

    overlay = False  # drawn over a dimmed picture of the screen below
    help_note = ""  # shown below the list of its keys

    @property
    def realtime(self) -> bool:
        """Whether keys must be dated to the millisecond, and frames drawn at the frame cap."""
        return False

    @property
    def animating(self) -> bool:
        """Whether to draw again although nothing happened."""
        return self.realtime

    @property
    def toast_column(self) -> Column:
        """Where the toasts go, so that they hide nothing that is being read."""
        return BELOW_SCORE if self.realtime else TOP_RIGHT

    @property
    def typing(self) -> bool:
        """Whether a text field has focus. At all other times the IME is off, or it would swallow lane keys."""
        return False

    def commands(self) -> Sequence[Command]:
        return ()

    def enter(self) -> None:
        """It has come to the top, for the first time or again."""

    def leave(self) -> None:
        """It is covered or closed."""

    def may_quit(self) -> bool:
        """Whether the program may end. A screen with unsaved work refuses here, and asks."""
        return True

    def update(self, wall_s: float) -> None:
        """Move on in time. Every event dated before `wall_s` has been delivered."""

    def update_covered(self) -> bool:
        """Called in place of `update` while an overlay is on top. Returns whether its picture has changed."""
        return False

    def draw(self, canvas: Canvas) -> None:
        """Draw a frame. Unless `canvas.fresh`, a realtime screen may draw only what moved, in `canvas.region`s."""
        raise NotImplementedError

    def claims(self, key: Key) -> bool:
        """Whether the key is this screen's own, even if it is one of those that work on every screen."""
        return command_for(key, self.commands()) is not None

    def on_key(self, key: Key) -> None:
        if key.down and (command := command_for(key, self.commands())):
            command.run()

    def on_text(self, text: str, composing: bool) -> None:
        """Typed text, or what the IME has composed so far."""

    def on_wheel(self, steps: int, at: Point) -> None:
        """The mouse wheel turned. Positive steps scroll up."""

    def on_right_click(self, at: Point) -> None:
        pass

    def on_release(self) -> None:
        """The mouse button came up."""

    def on_drop(self, paths: list[Path]) -> None:
        pass

    def on_focus_gained(self) -> None:
        pass

    def on_focus_lost(self) -> None:
        pass

    def on_stall(self) -> None:
        """The loop stood still, as when the title bar is held on Windows. No later event or update has come yet."""

    def on_pad_lost(self) -> None:
        """A pad was pulled out. What it held is released after this."""
