"""What the screens with a tempo panel share."""

from collections.abc import Callable

from take0.screens.make.setup.tempo_panel import TempoPanel
from take0.ui.app import App
from take0.ui.input.bindings import SetUp
from take0.ui.input.keyboard import Key
from take0.ui.screen import Screen
from take0.ui.widgets.textfield import TextField


class TuningScreen(Screen):
    """Plays a song under clicks. Keys go to the field that is typed in, and otherwise tap the tempo or run commands."""

    app: App
    panel: TempoPanel

    @property
    def realtime(self) -> bool:
        return not self.panel.tuner.paused

    @property
    def typing(self) -> bool:
        return self._field is not None

    @property
    def _field(self) -> TextField | None:
        return self.panel.editing

    def leave(self) -> None:
        self.panel.tuner.stop()

    def on_stall(self) -> None:
        self.panel.tuner.stop()

    def may_quit(self) -> bool:
        self._leave_then(self.app.request_quit)
        return False

    def on_key(self, key: Key) -> None:
        if not key.down:
            return
        self.app.redraw()
        field = self._field
        if key.asks_for(SetUp.TAP) and not field:
            self.panel.tuner.tap(key.wall_s)
        elif not (field and field.on_key(key)):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        if field := self._field:
            field.on_text(text, composing)

    def _leave_then(self, then: Callable[[], object]) -> None:
        """Close the screen and call `then`, after asking if something would be lost."""
        raise NotImplementedError
