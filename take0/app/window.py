"""Opening and closing a program's window and sound device."""

import threading
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta

from take0.app.navigator import Program
from take0.audio.output import Output
from take0.screens.sound_wait import SoundWaitScreen
from take0.store.crash_logs import logging_native_crashes
from take0.store.paths import Paths
from take0.store.remembered import Place, Remembered
from take0.store.settings.file import SettingsFile, prepare_to_save
from take0.ui.app import App
from take0.ui.render.window import USUAL_SIZE, Window

_Pixels = Annotated[int, Meta(ge=1, le=16384)]
_UNNOTICED_WAIT_S = 0.7
_WARM_UP_AFTER_S = 1.0  # after the first screen is up, and before any note is due


class _WindowPlace(Place, frozen=True, kw_only=True):
    width: _Pixels = USUAL_SIZE[0]
    height: _Pixels = USUAL_SIZE[1]


def run_window(
    title: str,
    start: Callable[[Program], object],
    audio_buffer: int | None = None,
    code_page: str | None = None,
) -> None:
    """Run a program in a window. `start` pushes the first screen. Returns when the last one has closed."""
    paths = Paths.from_environment()
    with logging_native_crashes(paths.logs):
        _run(title, start, paths, audio_buffer, code_page)


def _run(
    title: str,
    start: Callable[[Program], object],
    paths: Paths,
    audio_buffer: int | None,
    code_page: str | None,
) -> None:
    settings = SettingsFile(paths).settings
    remembered = Remembered(paths.data / "window.json", _WindowPlace)
    app = App(Window(title, (remembered.value.width, remembered.value.height), settings.fullscreen))
    opened_size = app.window.windowed_size
    threading.Thread(target=app.fonts.find_fallbacks, daemon=True).start()
    output = Output(audio_buffer or settings.audio_buffer, settings.audio_device)
    output.reopen()
    output.wait_for_reopening(_UNNOTICED_WAIT_S)
    program = Program(app, output, paths, code_page)

    def begin() -> None:
        if output.problem is None and output.opened_name != settings.audio_device:
            app.warn(f"{settings.audio_device} can't be opened, so the system's default device is used.")
        start(program)

    warm_up = threading.Timer(_WARM_UP_AFTER_S, prepare_to_save)
    warm_up.start()
    try:
        if output.reopening:
            app.push(SoundWaitScreen(app, output, begin))
        else:
            begin()
        app.run()
    finally:
        warm_up.cancel()
        program.close()
        if (size := app.window.windowed_size) != opened_size:
            remembered.keep(_WindowPlace(width=size[0], height=size[1]))
        app.window.close()
        output.close()
