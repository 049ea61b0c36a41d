"""A small file and folder picker. The system's own dialogs need Tk, which crashes beside SDL on macOS."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

import platformdirs

from take0.files.text import clean_line, folded
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.textfield import TextField

_ROWS = 11
_FOLDER_ICON = ((0, 0), (0.4, 0), (0.52, 0.2), (1, 0.2), (1, 1), (0, 1))
_FILE_ICON = ((0.15, 0), (0.6, 0), (0.85, 0.3), (0.85, 1), (0.15, 1))


class _Row(NamedTuple):
    label: str
    path: Path
    opens: bool


class Picker(Screen):
    """Offers files with one of `suffixes`. With None it offers all files, or none if `folders` can be chosen."""

    overlay = True

    def __init__(
        self,
        app: App,
        title: str,
        then: Callable[[Path], object],
        suffixes: tuple[str, ...] | None = None,
        folders: bool = False,
        start: Path | None = None,
    ) -> None:
        self.app = app
        self.title = title
        self.field = TextField(placeholder="Type to filter, or paste a path")
        self._then = then
        self._suffixes = (() if folders else ("",)) if suffixes is None else suffixes
        self._folders = folders
        self._places = _places()
        self._index = self._first = 0
        self._problem = ""
        self._open(start if start and os.path.isdir(start) else next(iter(self._places.values())))

    @property
    def typing(self) -> bool:
        return True

    @property
    def rows(self) -> list[_Row]:
        query = self.field.shown.strip().strip('"')
        if (typed := Path(os.path.expanduser(query))).is_absolute():
            return [_Row(query, typed, os.path.isdir(typed))] if os.access(typed, os.F_OK) else []
        return [row for row in self._listing if folded(query) in folded(row.label)]

    def commands(self) -> list[Command]:
        return [
            Command(Menu.UP, "Move", partial(self._move, -1)),
            Command(Menu.DOWN, "Move", partial(self._move, 1)),
            Command(Menu.PAGE_UP, "Page", partial(self._move, -_ROWS), hint=False),
            Command(Menu.PAGE_DOWN, "Page", partial(self._move, _ROWS), hint=False),
            Command(Menu.ENTER_FOLDER, "Open", lambda: self._activate(self._index)),
            Command(Menu.FOLDER_ABOVE, "Folder above", lambda: self._open(self.folder.parent)),
            Command(Menu.SWITCH, "Next place", self._next_place),
            Command(Menu.BACK, "Cancel", self.app.pop),
        ]

    def on_key(self, key: Key) -> None:
        if self.field.on_key(key, moves_cursor=False):
            self._index = 0
        else:
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        self.field.on_text(text, composing)
        self._index = 0

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-3 * steps)

    def on_drop(self, paths: list[Path]) -> None:
        if os.path.isdir(paths[0]) and not self._folders:
            self._open(paths[0])
        else:
            self._choose(paths[0])

    def draw(self, canvas: Canvas) -> None:
        canvas.panel((160, 36, 960, 612), theme.SOLID_PANEL, 16, theme.EDGE)
        canvas.text(self.title, 192, 78, 30, theme.CYAN, "BoldItalic", width=620)
        canvas.text("or drop it on this window", 1088, 80, 15, theme.FAINT, align="right")
        for row, (name, place) in enumerate(list(self._places.items())[:11]):
            box = (192, 120 + 46 * row, 160, 38)
            widgets.button(canvas, box, name, partial(self._open, place), lit=place == self.folder)
        shown = clean_line(str(self.folder))
        canvas.text(shown if len(shown) < 85 else f"…{shown[-84:]}", 376, 130, 15, theme.MUTED, width=712)
        self.field.draw(canvas, (376, 148, 712, 38))
        rows = self.rows
        self._first = widgets.first_row(self._first, self._index, _ROWS)
        for index, entry in enumerate(rows[self._first : self._first + _ROWS], self._first):
            self._draw_row(canvas, entry, index, 198 + 38 * (index - self._first))
        if not rows:
            message = self._problem or "Nothing here fits. Try the folder above."
            canvas.text(message, 732, 380, 18, theme.MUTED, align="center")
        elif len(rows) > _ROWS:
            canvas.text(f"{self._index + 1} of {len(rows)}", 1088, 630, 13, theme.FAINT, align="right")
        widgets.hint_bar(canvas, self.commands())

    def _draw_row(self, canvas: Canvas, row: _Row, index: int, top: float) -> None:
        box = (376, top, 712, 36)
        if canvas.hotspot(box, partial(self._activate, index)) or index == self._index:
            canvas.panel(box, theme.RAISED, 8, theme.CYAN if index == self._index else None)
        icon, color = (_FOLDER_ICON, theme.GOLD) if row.opens else (_FILE_ICON, theme.CYAN)
        canvas.polygon((390, top + 10, 20, 16), icon, color)
        canvas.text(row.label, 424, top + 18, 17, width=650)

    def _open(self, folder: Path) -> None:
        self.folder = folder
        self._index = self._first = 0
        self._problem = ""
        self.field.clear()
        try:
            with os.scandir(folder) as entries:
                rows = [_Row(clean_line(each.name), Path(each.path), os.path.isdir(each)) for each in entries]
        except OSError as error:
            rows = []
            self._problem = f"This folder can't be read: {error.strerror}."
        visible = [row for row in rows if not row.label.startswith(".")]
        rows = [row for row in visible if row.opens or row.label.lower().endswith(self._suffixes)]
        self._listing = [_Row("Choose this folder", folder, False)] if self._folders else []
        self._listing += sorted(rows, key=lambda row: (not row.opens, folded(row.label)))

    def _next_place(self) -> None:
        places = list(self._places.values())
        self._open(places[(places.index(self.folder) + 1) % len(places) if self.folder in places else 0])

    def _move(self, steps: int) -> None:
        self._index = max(0, min(len(self.rows) - 1, self._index + steps))

    def _activate(self, index: int) -> None:
        for row in self.rows[index : index + 1]:
            if row.opens:
                self._open(row.path)
            else:
                self._choose(row.path)

    def _choose(self, path: Path) -> None:
        self.app.pop()
        self._then(path)


def _places() -> dict[str, Path]:
    places = {
        "Music": platformdirs.user_music_path(),
        "Home": Path.home(),
        "Downloads": platformdirs.user_downloads_path(),
        "Desktop": platformdirs.user_desktop_path(),
    }
    if os.name == "nt":
        places |= {f"{letter}:": Path(f"{letter}:\\") for letter in ascii_uppercase[2:]}
    else:
        places["Computer"] = Path("/")
    return {name: path for name, path in places.items() if os.path.isdir(path)}
