"""One line of editable text, with the IME's composition shown in place."""

from collections.abc import Callable

from take0.files.text import clean_line
from take0.ui import theme
from take0.ui.input.bindings import Menu, Typing
from take0.ui.input.keyboard import Key
from take0.ui.input.text import clipboard_text
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box

_MAX_CHARS = 300
_SIZE = 17


class TextField:
    """While `selected`, the whole text is marked, and typing or erasing replaces it. `masked` shows only dots."""

    def __init__(self, text: str = "", placeholder: str = "", masked: bool = False) -> None:
        self.masked = masked
        self.text = text
        self.placeholder = placeholder
        self.composing = ""
        self.selected = False
        self._after = 0  # characters after the cursor

    @property
    def shown(self) -> str:
        """The text with what is being composed."""
        return self.text[: self._cursor] + self.composing + self.text[self._cursor :]

    @property
    def _cursor(self) -> int:
        return max(0, len(self.text) - self._after)

    def clear(self) -> None:
        self.text = self.composing = ""
        self.selected = False
        self._after = 0

    def select_all(self) -> None:
        self.selected = bool(self.text)
        self._after = 0

    def on_text(self, text: str, composing: bool) -> None:
        if self.selected and text:
            self.clear()
        self.composing = text if composing else ""
        if not composing:
            typed = text if text.isprintable() else clean_line(text)
            self.text = (self.text[: self._cursor] + typed + self.text[self._cursor :])[:_MAX_CHARS]

    def on_key(self, key: Key, moves_cursor: bool = True) -> bool:
        """Edit the text, and return whether the key was the field's. While the IME composes, all are."""
        if not key.down or self.composing:
            return bool(self.composing)
        cursor, length = self._cursor, len(self.text)
        moves = {Menu.LEFT: self._after + 1, Menu.RIGHT: self._after - 1, Menu.FIRST: length, Menu.LAST: 0}
        erasers = (Typing.ERASE, Typing.ERASE_WORD, Typing.ERASE_AHEAD)
        if self.selected:
            moves[Menu.LEFT] = length
        if key.asks_for(Typing.SELECT_ALL):
            self.select_all()
        elif self.selected and any(map(key.asks_for, erasers)):
            self.clear()
        elif key.asks_for(Typing.ERASE):
            self.text = self.text[: max(0, cursor - 1)] + self.text[cursor:]
        elif key.asks_for(Typing.ERASE_WORD):
            self.text = self.text[:cursor].rstrip().rpartition(" ")[0] + self.text[cursor:]
        elif key.asks_for(Typing.PASTE):
            self.on_text(clipboard_text(), False)
        elif moves_cursor and key.asks_for(Typing.ERASE_AHEAD):
            self.text = self.text[:cursor] + self.text[cursor + 1 :]
            self._after = max(0, self._after - 1)
        elif moves_cursor and (move := next(filter(key.asks_for, moves), None)):
            self._after = max(0, min(length, moves[move]))
            self.selected = False
        else:
            return False
        return True

    def draw(
        self, canvas: Canvas, box: Box, focused: bool = True, click: Callable[[], object] | None = None
    ) -> None:
        left, top, width, height = box
        y = top + height / 2
        if click:
            canvas.hotspot(box, click)
        edge = theme.faded(theme.CYAN, 0.6) if focused else theme.EDGE
        canvas.panel(box, theme.faded(theme.INK, 0.75), 8, edge)
        shown = "•" * len(self.shown) if self.masked else self.shown
        before = canvas.text_width(shown[: self._cursor], _SIZE)
        composed = canvas.text_width(shown[self._cursor :][: len(self.composing)], _SIZE)
        x = left + 12 - (max(0.0, before + composed - (width - 28)) if focused else 0)
        with canvas.clip((left + 8, top, width - 16, height)):
            if self.selected and focused:
                canvas.fill((x - 1, y - 11, before + 2, 22), theme.mixed(theme.BLUE, theme.INK, 0.45))
            if shown:
                canvas.text(shown, x, y, _SIZE)
            else:
                canvas.text(self.placeholder, x + 5, y, _SIZE - 1, theme.FAINT, width=width - 28)
            if self.composing:
                canvas.fill((x + before, y + 11, composed, 2), theme.GOLD)
            if focused:
                canvas.fill((x + before + composed + 1, y - 10, 2, 20), theme.CYAN)
        if focused:
            canvas.text_field_px = canvas.rect(box)
        else:
            self.selected = False  # a mark that can't be seen must not swallow the text later
