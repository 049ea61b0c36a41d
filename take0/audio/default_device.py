"""The name of the system's default sound device, which SDL knows and pygame doesn't pass on."""

import ctypes
import sys

import pygame.base

_AUDIO_SPEC_BYTES = 64  # more than an SDL_AudioSpec takes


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
