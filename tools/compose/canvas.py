"""Painting with masks. Coordinates run from 0 to 1, x to the right and y downwards."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy import ndimage

Field = NDArray[np.floating]
Mask = NDArray[np.floating] | NDArray[np.bool_]

SIZE = 1280  # twice the cover's size; scaling down smooths the edges
Y, X = (np.mgrid[:SIZE, :SIZE].astype(np.float32) + 0.5) / SIZE


def _rgb(colour: str | Field) -> Field:
    return np.array(ImageColor.getrgb(colour), np.float32) / 255 if isinstance(colour, str) else colour


def gradient(position: Field, *colours: str) -> Field:
    """Evenly spaced colours over positions 0 to 1."""
    stops = np.linspace(0, 1, len(colours))
    channels = np.array([_rgb(colour) for colour in colours]).T
    return np.stack([np.interp(position, stops, channel) for channel in channels], -1).astype(np.float32)


def distance(x: float, y: float) -> Field:
    return np.hypot(X - x, Y - y)


class Canvas:
    def __init__(self, background: Field) -> None:
        self._pixels = background

    def paint(self, mask: Mask, colour: str | Field) -> None:
        self._pixels += (_rgb(colour) - self._pixels) * np.clip(mask, 0, 1).astype(np.float32)[..., None]

    def light(self, mask: Mask, colour: str | Field) -> None:
        """Screen blending: brightens without clipping."""
        self._pixels += (1 - self._pixels) * _rgb(colour) * np.clip(mask, 0, 1).astype(np.float32)[..., None]

    def glow(self, mask: Mask, colour: str | Field, radius: float, strength: float = 1.0) -> None:
        self.light(strength * ndimage.gaussian_filter(mask.astype(np.float32), radius * SIZE), colour)

    def image(self) -> Image.Image:
        return Image.fromarray((np.clip(self._pixels, 0, 1) * 255).astype(np.uint8))
