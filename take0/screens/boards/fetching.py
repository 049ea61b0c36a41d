"""The wait for an entry's replay."""

from collections.abc import Callable

from take0.files.errors import Take0Error
from take0.online.viewing import Download, State
from take0.screens.boards.subjects import AnyReplay
from take0.ui import widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import tell
from take0.ui.widgets.jobs import draw_busy


class FetchingScreen(Screen):
    """Hands the replay to `then` once it has come, or says why it can't be used."""

    overlay = True

    def __init__(self, app: App, download: Download, then: Callable[[AnyReplay], object]) -> None:
        self.app = app
        self._download = download
        self._then = then

    @property
    def animating(self) -> bool:
        return True

    def commands(self) -> list[Command]:
        return [Command(Menu.BACK, "Cancel", self.app.pop)]

    def update(self, wall_s: float) -> None:
        if self._download.state is State.LOADING:
            return
        self.app.pop()
        try:
            if self._download.replay is None:
                raise Take0Error(self._download.problem)
            self._then(self._download.replay)
        except Take0Error as error:
            tell(self.app, "That didn't work", error.brief)

    def draw(self, canvas: Canvas) -> None:
        draw_busy(canvas, "Fetching the replay", None, self.app.now())
        widgets.hint_bar(canvas, self.commands())
