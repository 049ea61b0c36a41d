"""Paints the pictures of the bundled skin, `skins/honeycomb`: python -m tools.example_skin."""

import math

from PIL import Image, ImageDraw

from take0.files.bundled import bundled_folder
from take0.ui.theme import Color, mixed

WIDTH, HEIGHT = 132, 104
COLORS = {"honey": (255, 176, 32), "wax": (255, 238, 200), "mint": (72, 222, 180), "ember": (255, 78, 64)}
_LARGE = 4  # drawn this much larger, for smooth edges
_DARK, _WHITE = (22, 13, 6), (255, 255, 255)


def _corners(radius: float) -> list[tuple[float, float]]:
    angles = [math.radians(60 * corner) for corner in range(6)]
    return [
        (_LARGE * (WIDTH / 2 + radius * math.cos(a)), _LARGE * (HEIGHT / 2 + radius * math.sin(a)))
        for a in angles
    ]


def _sheet(height: int = HEIGHT) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (WIDTH * _LARGE, height * _LARGE))
    return image, ImageDraw.Draw(image)


def cell(color: Color, radius: float) -> Image.Image:
    """A cut gem, lit from above."""
    image, draw = _sheet()
    draw.polygon(_corners(radius), _DARK)
    outer, inner = _corners(radius - 3), _corners(radius * 0.66)
    for side, light in enumerate((-0.35, -0.5, -0.2, 0.45, 0.75, 0.25)):
        after = (side + 1) % 6
        facet = [outer[side], outer[after], inner[after], inner[side]]
        draw.polygon(facet, mixed(color, _WHITE if light > 0 else _DARK, abs(light)))
    draw.polygon(inner, color)
    draw.polygon([inner[3], inner[4], inner[5]], mixed(color, _WHITE, 0.3))
    return image


def socket(rim: Color, inside: Color) -> Image.Image:
    image, draw = _sheet()
    for radius, color in ((59, rim), (54, _DARK), (47, mixed(rim, _DARK, 0.6)), (45, inside)):
        draw.polygon(_corners(radius), color)
    return image


def chevrons(color: Color, darkness: float) -> Image.Image:
    image, draw = _sheet(36)
    draw.rectangle((32 * _LARGE, 0, 100 * _LARGE - 1, image.height), mixed(color, _DARK, darkness - 0.3))
    draw.rectangle((36 * _LARGE, 0, 96 * _LARGE - 1, image.height), mixed(color, _DARK, darkness))
    points = ((36, 0), (66, 17), (96, 0), (96, 14), (66, 31), (36, 14))
    draw.polygon([(x * _LARGE, y * _LARGE) for x, y in points], mixed(color, _DARK, darkness - 0.18))
    return image


if __name__ == "__main__":
    pictures = {"key": socket((150, 116, 66), (30, 20, 10))}
    for name, color in COLORS.items():
        pictures[f"{name}-note"] = cell(color, 59)
        pictures[f"{name}-tail"] = cell(mixed(color, _DARK, 0.35), 38)
        pictures[f"{name}-body"] = chevrons(color, 0.72)
        pictures[f"{name}-held"] = chevrons(color, 0.4)
        pictures[f"{name}-down"] = socket(color, mixed(color, _DARK, 0.4))
    for name, picture in pictures.items():
        picture.reduce(_LARGE).save(bundled_folder() / "skins" / "honeycomb" / f"{name}.png", optimize=True)
