import warnings

import pygame
import pytest

from take0.ui.render import window
from take0.ui.render.window import Window


@pytest.mark.parametrize(
    ("desktop", "scaling", "size"),
    [
        ((1920, 1080), 1.0, (1280, 720)),
        ((1920, 1080), 1.25, (1600, 900)),
        ((1920, 1080), 1.5, (1632, 918)),
        ((3840, 2160), 2.0, (1920, 1080)),
        ((1366, 768), 1.25, (1280, 720)),
    ],
)
def test_the_first_window_follows_the_display_scaling(monkeypatch, desktop, scaling, size):
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop])
    monkeypatch.setattr(window, "_display_scaling", lambda: scaling)
    assert Window("test").surface.size == size
    assert Window("test", (800, 450)).surface.size == (800, 450)


def test_leaving_fullscreen_is_quiet_and_goes_back_to_the_windows_place(monkeypatch):
    real = pygame.display.set_mode

    def resized_by_the_system(size, flags):
        if flags & pygame.RESIZABLE:
            warnings.warn("Requested window was forcibly resized by the OS.", RuntimeWarning, stacklevel=1)
        surface = real(size, flags)
        pygame.display.set_window_position((0, 0))
        return surface

    shown = Window("test", (640, 360))
    pygame.display.set_window_position((40, 60))
    monkeypatch.setattr(pygame.display, "set_mode", resized_by_the_system)
    with warnings.catch_warnings(action="error"):
        shown.set_fullscreen(True)
        shown.set_fullscreen(False)
    assert (shown.surface.size, pygame.display.get_window_position()) == ((640, 360), (40, 60))
