"""The first screen of a program whose sound device is slow to open."""

from collections.abc import Callable

from take0.audio.output import Output
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog

_PATIENCE_S = 10.0  # nobody may be there to choose
_MESSAGE = (
    "The system's sound server doesn't answer. Take 0 starts as soon as it does. "
    "If you go on, the sound joins in when it is back."
)


class SoundWaitScreen(Dialog):
    """Calls `start` once the device has answered, or the player or the clock has given up on it."""

    def __init__(self, app: App, output: Output, start: Callable[[], object]) -> None:
        choices = [Choice("Go on without sound", start), Choice("Quit", action=Menu.BACK)]
        super().__init__(app, "Waiting for sound", _MESSAGE, choices, theme.ORANGE)
        self._output = output
        self._start = start

    def update(self, wall_s: float) -> None:
        if not self._output.reopening or self._output.waited_s > _PATIENCE_S:
            self.app.pop()
            self._start()
