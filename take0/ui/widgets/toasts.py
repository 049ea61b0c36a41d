"""Notices that appear where the screen has room, and go by themselves or with a click."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from take0.ui import theme
from take0.ui.render.canvas import Canvas

_SHOWN = 3
_WIDTH = 330  # clear of the widest playfield
Column = tuple[float, float, float]  # the left, top and width of the toasts
TOP_RIGHT: Column = (theme.WIDTH - _WIDTH - 20, 20, _WIDTH)
BELOW_SCORE: Column = (theme.WIDTH - _WIDTH - 20, 200, _WIDTH)


class _Toast(NamedTuple):
    text: str
    warning: bool
    until_s: float


class Toasts:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._toasts: list[_Toast] = []
        self._changed = False

    @property
    def texts(self) -> list[str]:
        return [toast.text for toast in self._toasts]

    def show(self, text: str, warning: bool = False) -> None:
        others = [toast for toast in self._toasts if toast.text != text]
        until_s = self._now() + min(12.0, 2 + len(text) / 16)
        self._toasts = [*others, _Toast(text, warning, until_s)][-_SHOWN:]
        self._changed = True

    def update(self) -> bool:
        """Drops the expired, and says whether the picture changes."""
        kept = [toast for toast in self._toasts if toast.until_s > self._now()]
        changed = self._changed or len(kept) != len(self._toasts)
        self._toasts, self._changed = kept, False
        return changed

    def draw(self, canvas: Canvas, column: Column) -> None:
        """Draw the notices. They are opaque, so drawing them again over a kept frame changes nothing."""
        left, top, width = column
        for toast in self._toasts:
            height = min(7, len(canvas.wrap(toast.text, width - 34, 15))) * 21 + 22
            color = theme.ORANGE if toast.warning else theme.CYAN
            canvas.hotspot((left, top, width, height), partial(self._dismiss, toast))
            canvas.fill((left, top, width, height), (30, 34, 66))
            canvas.fill((left, top, 4, height), color)
            canvas.paragraph(toast.text, (left + 20, top + 11, width - 34, height - 22), 15, theme.WHITE)
            top += height + 8

    def _dismiss(self, toast: _Toast) -> None:
        self._toasts = [other for other in self._toasts if other != toast]
