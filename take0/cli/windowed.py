"""Opening and closing a program's window and sound device."""

import threading
from collections.abc import Callable

import pygame

from take0.audio.output import Output
from take0.shell.context import Context
from take0.store.paths import Paths
from take0.store.settings import Settings
from take0.ui.app import App
from take0.ui.window import Window


def run_window(title: str, start: Callable[[Context], object], audio_buffer: int | None = None) -> None:
    """`start` pushes the first screen. Returns when the last one has closed."""
    settings = Settings()
    app = App(Window(title, fullscreen=settings.fullscreen))
    threading.Thread(target=app.fonts.find_fallbacks, daemon=True).start()
    output = Output(audio_buffer or settings.audio_buffer, settings.audio_device)
    output.open()
    try:
        start(Context(app, output, Paths.from_environment()))
        app.run()
    finally:
        pygame.display.quit()
        output.close()
