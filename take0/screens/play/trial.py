"""Test play from the editor, which goes back there in place of pausing."""

from take0.screens.play.game import GameScreen
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command
from take0.ways.trial import Trial

_RUN_UP_MS = 2000


class TrialScreen(GameScreen[Trial]):
    def begin(self) -> None:
        self.jump(self.way.from_ms - _RUN_UP_MS)

    def may_quit(self) -> bool:
        """Close first, so that staying for unsaved work returns to the editor and not to a stopped song."""
        self.app.close(self)
        return True

    def commands(self) -> list[Command]:
        return [Command(InSong.PAUSE, "Back to the editor", self.app.pop), *super().commands()]
