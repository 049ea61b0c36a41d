"""What a text field needs from the system: the clipboard and the input method (IME)."""

import os
import sys
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from take0.ui.input.ibus import IBus


def clipboard_text() -> str:
    """The text on the clipboard, or "" if there is none."""
    try:
        return pygame.scrap.get_text()
    except pygame.error:
        return ""


class InputMethod:
    """The system's IME. It is on only while a text field has focus, or it would swallow lane keys."""

    def __init__(self) -> None:
        self._on = False
        self._field_px: pygame.Rect | None = None
        self._took_last_key = False
        self._ibus: IBus | None = None
        if sys.platform == "linux" and "@im=ibus" in os.environ.get("XMODIFIERS", ""):
            from take0.ui.input import ibus

            self._ibus = ibus.IBus()
        pygame.key.stop_text_input()

    def follow(self, typing: bool, field_px: pygame.Rect | None) -> None:
        """Turn it on or off, and keep its choices beside the field that has focus."""
        if typing != self._on:
            self._on, self._field_px = typing, None
            if typing:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()
            if self._ibus:
                self._ibus.focus(typing)
        if typing and field_px and field_px != self._field_px:
            self._field_px = field_px
            pygame.key.set_text_input_rect(field_px)
            if self._ibus:
                self._ibus.place(field_px)

    def takes(self, event: pygame.Event) -> bool:
        """Whether IBus uses a key press. SDL doesn't know that, so the letter that it types is taken too."""
        if self._ibus and self._on and event.type == pygame.KEYDOWN:
            self._took_last_key = self._ibus.takes(event)
            return self._took_last_key
        if event.type == pygame.KEYUP:
            self._took_last_key = False
        return self._took_last_key and event.type == pygame.TEXTINPUT

    def typed(self) -> list[tuple[str, bool]]:
        """New text from IBus, each piece with whether it is still being composed."""
        return self._ibus.typed() if self._ibus and self._on else []
