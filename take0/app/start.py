"""Which screens take0-play opens with."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from take0.screens.context import Context
from take0.screens.menu import MenuScreen
from take0.screens.play.launch import Request, launch
from take0.screens.select.intake import Maker
from take0.screens.select.screen import SelectScreen
from take0.screens.settings.calibration.taps import CalibrationScreen
from take0.ui.app import App
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen


def start(context: Context, request: Request, maker: Maker, chart: Path | None, other: Path | None) -> None:
    """Play `chart` at once, or open the menu, or song select with `other`. The first interactive start calibrates."""
    app = context.app
    interactive = not (request.auto or request.replay or request.quits)
    if chart is None:
        folder = other if other and other.is_dir() else None
        select = SelectScreen(context, request, maker, folder)
        app.push(MenuScreen(context, select))
        if other:
            app.push(select)
        if other and not folder:
            app.push(_Then(app, lambda: select.on_drop([other])))
    else:
        app.push(_Then(app, lambda: launch(context, replace(request, path=chart))))
    if interactive and not context.settings.calibration_asked and context.output.working:
        app.push(CalibrationScreen(context))


class _Then(Screen):
    """Does something once the screens above it have closed, and gives up its place."""

    def __init__(self, app: App, action: Callable[[], object]) -> None:
        self.app = app
        self._action = action

    def update(self, wall_s: float) -> None:
        self.app.pop()
        self._action()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
