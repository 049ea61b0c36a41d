"""The system's own message box, for when the game has no window to speak in."""

import sys
import textwrap
from collections.abc import Sequence

import pygame

_LINE_CHARS = 90  # X11's box doesn't wrap, and the other systems' would wrap a second time


def ask_in_box(message: str, buttons: Sequence[str]) -> str | None:
    """Wait for a button, and return it. Enter and Escape press the last. None if no box can be shown."""
    lines = message.encode(errors="replace").decode().splitlines()
    if sys.platform == "linux":
        lines = [
            textwrap.fill(line, _LINE_CHARS, break_long_words=False, break_on_hyphens=False) for line in lines
        ]
    last = len(buttons) - 1
    try:
        pressed = pygame.display.message_box(
            "Take 0", "\n".join(lines), "error", buttons=buttons, return_button=last, escape_button=last
        )
    except pygame.error:
        return None
    return buttons[pressed]
