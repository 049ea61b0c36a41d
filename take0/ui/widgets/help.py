"""Every shortcut of a screen, from its table of commands."""

from collections.abc import Sequence
from functools import partial

from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Command, Screen

_COLUMNS = 3
_ROW = 30


class HelpScreen(Screen):
    """Clicking a row runs it, which puts every command within the mouse's reach."""

    overlay = True

    def __init__(self, app: App, commands: Sequence[Command], note: str = "") -> None:
        self.app = app
        self.note = note
        everywhere = Command("f11", "Fullscreen", app.shortcuts.get("f11", lambda: None))
        rows = [command for command in (*commands, everywhere) if command.keys != "f1"]
        self.groups = widgets.grouped(row._replace(run=partial(self._run, row)) for row in rows)

    def commands(self) -> list[Command]:
        return [Command("escape f1 enter", "Close", self.app.pop)]

    def draw(self, canvas: Canvas) -> None:
        rows = -(-len(self.groups) // _COLUMNS)
        height = 104 + rows * _ROW + (56 if self.note else 0)
        top = (widgets.HINT_BAR_TOP - height) / 2
        canvas.panel((60, top, 1160, height), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text("Keys", 96, top + 44, 32, theme.CYAN, "BoldItalic")
        for index, group in enumerate(self.groups):
            widgets.hint(canvas, group, 96 + index // rows * 372, top + 96 + index % rows * _ROW)
        if self.note:
            canvas.paragraph(self.note, (96, top + height - 64, 1088, 44), 15)
        widgets.hint_bar(canvas, self.commands())

    def _run(self, command: Command) -> None:
        self.app.pop()
        command.run()


def help_command(app: App, screen: Screen, note: str = "") -> Command:
    return Command("f1", "All keys", lambda: app.push(HelpScreen(app, screen.commands(), note)))
