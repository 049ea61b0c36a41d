"""The window: its size, fullscreen, and showing a frame."""

import ctypes
import os
import sys
import warnings
from collections.abc import Callable

import pygame

from take0.files.errors import Take0Error
from take0.ui import theme
from take0.ui.render import shapes
from take0.ui.render.canvas import Canvas
from take0.ui.render.fonts import Fonts
from take0.ui.render.icon import icon

USUAL_SIZE = (theme.WIDTH, theme.HEIGHT)
_ICON_PX = 64
_MIN_SIZE = (320, 180)
_MAX_DRAWN_HEIGHT = 1200  # a taller fullscreen is drawn at 1080 and scaled by the GPU
_MAX_SCALING = 1.5  # which is 1080 too
_MOST_OF_DESKTOP = 0.85  # the rest is for the title bar and the task bar
_UNSCALED_DPI = 96


class Window:
    def __init__(self, title: str, size: shapes.Size = USUAL_SIZE, fullscreen: bool = False) -> None:
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # else Windows blurs the text
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            if driver in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
                raise pygame.error("there is no display")
            if sys.platform == "linux" and driver == "x11":  # shared memory can update part of a window
                os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            pygame.display.set_caption(title)
            pygame.display.set_icon(icon(_ICON_PX).surface)
            self._windowed_size = size if size != USUAL_SIZE and _fits_a_desktop(size) else _usual_size()
            self._windowed_position = pygame.WINDOWPOS_CENTERED, pygame.WINDOWPOS_CENTERED
            self.fullscreen = False
            self.set_fullscreen(fullscreen)
        except pygame.error as error:
            raise Take0Error(f"a window can't be opened ({error})") from error

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    @property
    def windowed_size(self) -> shapes.Size:
        """Its size, or in fullscreen the size that it would go back to."""
        return self._windowed_size if self.fullscreen else self.surface.size

    def set_fullscreen(self, fullscreen: bool) -> None:
        if fullscreen and not self.fullscreen and pygame.display.get_surface():
            self._windowed_size = self.surface.size
            self._windowed_position = pygame.display.get_window_position()
        was_fullscreen, self.fullscreen = self.fullscreen, fullscreen
        if not fullscreen:
            if was_fullscreen:  # a window that is still fullscreen can't take a size
                _ask_for_window(self.surface.size)
            width, height = self._windowed_size
            _ask_for_window((max(width, _MIN_SIZE[0]), max(height, _MIN_SIZE[1])))
            if (
                was_fullscreen
            ):  # else it may stay in the corner, where Windows has its title bar off the screen
                pygame.display.set_window_position(self._windowed_position)
            return
        width, height = pygame.display.get_desktop_sizes()[0]
        if height > _MAX_DRAWN_HEIGHT and os.environ.get("SDL_FRAMEBUFFER_ACCELERATION") != "0":
            os.environ.setdefault("PYGAME_FORCE_SCALE", "photo")
            pygame.display.set_mode((width * 1080 // height, 1080), pygame.FULLSCREEN | pygame.SCALED)
            del os.environ["PYGAME_FORCE_SCALE"]
        else:
            pygame.display.set_mode((width, height), pygame.FULLSCREEN)

    def new_canvas(self, fonts: Fonts, between_passes: Callable[[], None]) -> Canvas:
        return Canvas(self.surface, fonts, between_passes)

    def fits(self, canvas: Canvas) -> bool:
        """Whether `canvas` still draws on this window. After a change of size it doesn't."""
        return self.surface is canvas.surface and self.surface.size == canvas.size

    def present(self, canvas: Canvas) -> None:
        """Show the frame. If it was drawn in regions on top of the last one, only those are sent."""
        changed, canvas.changed = canvas.changed, []
        if self.surface.size != canvas.size:
            return
        if changed and not canvas.fresh:
            pygame.display.update(changed)
        else:
            pygame.display.flip()

    def close(self) -> None:
        pygame.display.quit()


def _ask_for_window(size: shapes.Size) -> None:
    """The system may give another size, and pygame would warn of that. Screens are drawn at any."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Requested window", RuntimeWarning)
        pygame.display.set_mode(size, pygame.RESIZABLE)


def _fits_a_desktop(size: shapes.Size) -> bool:
    """A remembered size may come from a larger monitor than any that is here now."""
    fits = any(size[0] <= width and size[1] <= height for width, height in pygame.display.get_desktop_sizes())
    return fits or pygame.display.get_driver() in ("offscreen", "dummy")


def _usual_size() -> shapes.Size:
    """USUAL_SIZE, enlarged as far as Windows' display scaling asks and the desktop has room."""
    width, height = pygame.display.get_desktop_sizes()[0]
    room = _MOST_OF_DESKTOP * min(width / theme.WIDTH, height / theme.HEIGHT)
    scale = max(1.0, min(_display_scaling(), room, _MAX_SCALING))
    return round(theme.WIDTH * scale), round(theme.HEIGHT * scale)


def _display_scaling() -> float:
    """Such as 1.5 for 150%. macOS and Wayland enlarge a window themselves."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        return float(ctypes.windll.user32.GetDpiForSystem() / _UNSCALED_DPI)
    return 1.0


def unseen_canvas(size: shapes.Size) -> Canvas:
    """A canvas for a command that opens no window."""
    if pygame.display.get_surface() is None:  # pictures take their pixel format from a display
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.display.set_mode((1, 1))
    return Canvas.offscreen(size, Fonts(), lambda: None)
