"""The screen on which a run through the crypt is played or watched."""

from take0.screens.crypt.order import CrawlOrder
from take0.ui.app import App
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen


class CryptScreen(Screen):
    def __init__(self, app: App, order: CrawlOrder) -> None:
        self.app = app
        self.order = order

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
