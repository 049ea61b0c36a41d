"""Pictures that are drawn many times in a frame, and their way from and to Pillow's images."""

from typing import TYPE_CHECKING

import numpy as np
import pygame

from take0.ui.render.picture import Packed, Picture
from take0.ui.render.shapes import Size
from take0.ui.theme import Color

if TYPE_CHECKING:
    from PIL.Image import Image

_MOSTLY_SOLID = 0.2  # with a larger share of half-clear pixels, a plain blit beats run-length encoding


def quick(picture: Picture) -> Picture:
    """`picture` in the form that is quickest to draw, without clear margins. Its middle stays its middle."""
    alpha = np.asarray(pygame.surfarray.array_alpha(picture.surface))
    columns, rows = alpha.max(axis=1) > 0, alpha.max(axis=0) > 0
    left, top = (int(min(seen.argmax(), seen[::-1].argmax())) for seen in (columns, rows))
    surface = picture.surface.subsurface(picture.surface.get_rect().inflate(-2 * left, -2 * top)).copy()
    alpha = alpha[left : left + surface.width, top : top + surface.height]
    if ((alpha > 0) & (alpha < 255)).mean() > _MOSTLY_SOLID:
        return Picture(surface)
    return Packed(run_length_encoded(surface), surface)


def faded(picture: Picture, alpha: float) -> Picture:
    """`picture` with `alpha` worked into its pixels, which draws twice as fast as one that fades on the way."""
    surface = picture.plain.convert_alpha()
    opacity = pygame.surfarray.pixels_alpha(surface)
    opacity[:] = np.asarray(opacity, np.uint16) * round(255 * alpha) // 255
    del opacity  # it locks the surface
    return quick(Picture(surface))


def run_length_encoded(surface: pygame.Surface) -> pygame.Surface:
    """A copy whose solid runs are copied and not blended. It is the quicker form for an opaque surface too.

    SDL writes a plain opaque one past the processor's cache, and all that is then drawn on it waits for memory.
    """
    encoded = surface.convert_alpha()
    encoded.set_alpha(255, pygame.RLEACCEL)
    return encoded


def from_image(image: "Image", size: Size, flip: bool = False, color: Color | None = None) -> Picture:
    """An RGBA image at `size`. With a `color`, it keeps only its brightness."""
    from PIL.Image import Resampling

    pixels = np.array(image.resize(size, Resampling.LANCZOS))[:: -1 if flip else 1]
    if color:
        pixels[..., :3] = pixels[..., :3].max(axis=2, keepdims=True) / 255 * np.array(color[:3])
    return Picture(pygame.image.frombytes(pixels.tobytes(), size, "RGBA").convert_alpha())


def repeated(picture: Picture, height_px: int) -> Picture:
    """`picture` again and again, downward."""
    width_px, tile_px = picture.size_px
    rows = (pygame.image.tobytes(picture.surface, "RGBA") * (height_px // tile_px + 1))[
        : 4 * width_px * height_px
    ]
    return Picture(pygame.image.frombytes(rows, (width_px, height_px), "RGBA").convert_alpha())


def to_image(picture: Picture, size: Size) -> "Image":
    """`picture` in the middle of a clear image of `size`."""
    from PIL.Image import frombytes

    surface = picture.plain.convert_alpha()
    left, top = surface.width // 2 - size[0] // 2, surface.height // 2 - size[1] // 2
    image = frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
    return image.crop((left, top, left + size[0], top + size[1]))
