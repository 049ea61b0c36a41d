"""The calls into SDL's sound system that pygame lacks, or makes with the GIL held."""

import ctypes
import sys

import pygame.base
import pygame.mixer

from take0.audio.song import SAMPLE_RATE

_AUDIO_SPEC_BYTES = 64  # more than an SDL_AudioSpec takes
_SDL_INIT_AUDIO = 0x10
_AUDIO_F32LSB = 0x8120
# WASAPI takes its own period, usually 10 ms, whatever is asked for. Without this flag SDL hides that behind
# a queue, which delays the sound and makes the requests uneven.
_ALLOW_SAMPLES_CHANGE = 0x8


def open_device(name: str, buffer_frames: int) -> None:
    """Open a device for stereo floats, or raise pygame.error. An empty name is the system's default."""
    pygame.mixer.init(SAMPLE_RATE, 32, 2, buffer_frames, name or None, allowedchanges=_ALLOW_SAMPLES_CHANGE)


def open_device_without_gil(name: str, buffer_frames: int) -> None:
    """The same, but the other threads go on running if the sound server doesn't answer.

    pygame keeps the GIL while it opens a device, and ctypes doesn't. pygame then uses the device that is open.
    """
    sdl = ctypes.CDLL(pygame.mixer.__file__)  # it is linked to SDL and its mixer
    sdl.SDL_GetError.restype = ctypes.c_char_p
    if sdl.SDL_InitSubSystem(_SDL_INIT_AUDIO):
        raise pygame.error(sdl.SDL_GetError().decode(errors="replace"))
    if sdl.Mix_OpenAudioDevice(
        SAMPLE_RATE, _AUDIO_F32LSB, 2, buffer_frames, name.encode() or None, _ALLOW_SAMPLES_CHANGE
    ):
        cause = sdl.SDL_GetError().decode(errors="replace")
        sdl.SDL_QuitSubSystem(_SDL_INIT_AUDIO)
        raise pygame.error(cause)


def default_device_name() -> str:
    """The device's name, or empty where the sound system can't tell. Call it only while a device is open."""
    name, spec = ctypes.c_char_p(), ctypes.create_string_buffer(_AUDIO_SPEC_BYTES)
    try:
        # Both find the SDL that pygame has loaded: by name on Windows, elsewhere through a module linked to it.
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.base.__file__)
        if sdl.SDL_GetDefaultAudioInfo(ctypes.byref(name), spec, 0):
            return ""
        found = (name.value or b"").decode("utf-8", "replace")
        sdl.SDL_free(name)
    except (OSError, AttributeError):  # SDL before 2.24
        return ""
    return found
