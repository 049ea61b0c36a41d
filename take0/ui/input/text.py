"""What a text field needs from the system: the clipboard and the IME's window."""

import pygame


def clipboard_text() -> str:
    """The text on the clipboard, or "" if there is none."""
    try:
        return pygame.scrap.get_text()
    except pygame.error:
        return ""


def place_ime(field_px: pygame.Rect) -> None:
    """Tell the IME where the text field is, so that it shows its choices beside it."""
    pygame.key.set_text_input_rect(field_px)
