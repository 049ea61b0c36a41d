"""The window: its size, fullscreen, and showing a frame."""

import os
import sys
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
            self._windowed_size = size if size == USUAL_SIZE else _within_a_desktop(size)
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
        was_fullscreen, self.fullscreen = self.fullscreen, fullscreen
        if not fullscreen:
            if was_fullscreen:  # a window that is still fullscreen can't take a size
                pygame.display.set_mode(self.surface.size, pygame.RESIZABLE)
            size = max(self._windowed_size[0], _MIN_SIZE[0]), max(self._windowed_size[1], _MIN_SIZE[1])
            pygame.display.set_mode(size, pygame.RESIZABLE)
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


def _within_a_desktop(size: shapes.Size) -> shapes.Size:
    """`size`, unless it comes from a larger monitor than any that is here now."""
    desktops = pygame.display.get_desktop_sizes()
    fits = any(size[0] <= width and size[1] <= height for width, height in desktops)
    return size if fits or pygame.display.get_driver() in ("offscreen", "dummy") else USUAL_SIZE


def unseen_canvas(size: shapes.Size) -> Canvas:
    """A canvas for a command that opens no window."""
    if pygame.display.get_surface() is None:  # pictures take their pixel format from a display
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.display.set_mode((1, 1))
    return Canvas.offscreen(size, Fonts(), lambda: None)
