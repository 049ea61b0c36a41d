"""One cover design for each song."""

from pathlib import Path

import fontpkg_chakra_petch
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from .canvas import SIZE, Canvas, X, Y, distance, gradient
from .encode import ARTIST
from .score import Score

COVER_SIZE = 640
FONTS = fontpkg_chakra_petch.ROOT / "files"


def _stars(rng: Generator, share: float) -> np.ndarray:
    return (rng.random((SIZE // 4, SIZE // 4)) < share).repeat(4, 0).repeat(4, 1)


def lanterns(rng: Generator) -> Canvas:
    canvas = Canvas(gradient(Y, "#101c4a", "#43307a", "#c2527f", "#ffa26b", "#ffd08a"))
    canvas.light(_stars(rng, 0.002) * (0.7 - Y), "white")
    for x, y, radius in rng.uniform((0, 0.15, 0.004), (1, 0.75, 0.014), (34, 3)):
        canvas.light(1.3 * np.exp(-((distance(x, y) / radius) ** 2)), "#ffc56b")
    for depth, colour in enumerate(("#8c3f78", "#532a63", "#221640")):
        ridge = 0.69 + 0.065 * depth + 0.035 * np.sin(7 * X + 2.4 * depth) + 0.012 * np.sin(19 * X + depth)
        canvas.paint(ridge < Y, colour)
    for x, y, radius, rim in (
        (0.11, 0.2, 0.065, "#e8477d"),
        (0.9, 0.5, 0.06, "#e8477d"),
        (0.2, 0.52, 0.095, "#f58a1f"),
        (0.8, 0.21, 0.11, "#f58a1f"),
        (0.5, 0.41, 0.19, "#e8342c"),
    ):
        u, v = (X - x) / radius, (Y - y) / (0.92 * radius)
        canvas.light(0.7 * np.exp(-(u**2 + v**2) / 2.2), "#ff9440")
        canvas.paint((abs(X - x) < 0.0015) & (v < 0), "#1b1233")
        canvas.paint((abs(u) < 0.03 + 0.1 * (v - 1)) & (v > 1) & (v < 1.55), "#ffcf70")
        canvas.paint((abs(u) < 0.36) & (abs(v) < 1.05), "#2a1430")
        paper = (u**2 + v**2 < 1) & (abs(v) < 0.92)
        canvas.paint(paper, gradient(np.hypot(u, v - 0.15), "#fffbe0", "#ffd166", "#ff8c42", rim))
        meridian = np.arcsin(np.clip(u / np.sqrt(np.maximum(1 - v**2, 1e-4)), -1, 1))
        canvas.paint(paper * 0.35 * np.cos(7 * meridian) ** 40, "#a3202a")
    return canvas


def highway(rng: Generator) -> Canvas:
    horizon = 0.58
    canvas = Canvas(gradient(Y / horizon, "#0b0430", "#33096b", "#9b148f", "#ff4f81"))
    canvas.light(_stars(rng, 0.003) * (1 - Y / horizon), "white")
    sun = (distance(0.5, 0.37) < 0.26) & (Y * 26 % 1 > (Y - 0.3) * 2)
    canvas.glow(sun, "#ff3d8b", 0.05)
    canvas.paint(sun, gradient((Y - 0.11) / 0.47, "#fff76b", "#ffa53d", "#ff2e88"))
    for height, colour in ((0.5, "#4a1080"), (0.28, "#1d0847")):
        peaks = np.interp(X, np.linspace(0, 1, 23), rng.uniform(0.4, 1, 23))
        canvas.paint(horizon - height * peaks * np.maximum(abs(X - 0.5) - 0.08, 0) < Y, colour)
    ground, depth = horizon < Y, np.maximum(Y - horizon, 1e-3)
    canvas.paint(ground, gradient(depth / 0.42, "#52107a", "#14053a", "#080220"))
    across, along = (X - 0.5) / depth, 0.9 / (depth + 0.05)
    lines = (abs(across * 2 % 1 - 0.5) < 0.03) | (along % 1 < 0.09)
    grid = ground * lines * (abs(across) > 0.75) * np.minimum(depth * 12, 1)
    canvas.light(grid, "#ff3df0")
    canvas.glow(grid, "#ff3df0", 0.008)
    canvas.light(ground * np.exp(-((across / 0.6) ** 2) - depth * 8), "#ff7a59")
    markings = ground & ((abs(abs(across) - 0.75) < 0.025) | ((abs(across) < 0.02) & (along % 1 < 0.5)))
    canvas.light(markings, "#6ffcff")
    canvas.glow(markings, "#19d9ff", 0.012, 1.5)
    return canvas


def mirrorball(rng: Generator) -> Canvas:
    radius, angle = distance(0.5, 0.41), np.arctan2(Y - 0.41, X - 0.5)
    canvas = Canvas(gradient(radius / 0.75, "#d9ff66", "#2ee6a0", "#00948f", "#053b54"))
    canvas.light(0.22 * (np.sin(18 * angle) > 0), "#eaff8a")
    for reach, turn, inner, outer in (
        (0.48, 0.0, "#5c0f8b", "#ff2e93"),
        (0.41, 0.5, "#d81159", "#ff9a3d"),
        (0.33, 0.0, "#ff6b1a", "#fff06b"),
    ):
        edge = reach * (0.6 + 0.4 * (1 - abs((angle * 6 / np.pi + turn) % 1 * 2 - 1) ** 1.7))
        canvas.paint(0.3 * np.clip((edge + 0.025 - radius) / 0.025, 0, 1), "#1b0838")
        canvas.paint(radius < edge, gradient((radius / reach - 0.55) / 0.45, inner, outer))
    u, v = (X - 0.5) / 0.225, (Y - 0.41) / 0.225
    u, v = 0.96 * u + 0.28 * v, 0.96 * v - 0.28 * u
    row = (np.arcsin(np.clip(v, -1, 1)) / np.pi + 0.5) * 16
    column = (np.arcsin(np.clip(u / np.sqrt(np.maximum(1 - v**2, 1e-4)), -1, 1)) / np.pi + 0.5) * 16
    shine = 0.55 * rng.random((17, 17))[row.astype(int), column.astype(int)]
    shine += 0.65 - 0.055 * np.hypot(row.astype(int) - 5, column.astype(int) - 5)
    canvas.paint(radius < 0.231, "#170b3b")
    tiles = (radius < 0.225) & (row % 1 > 0.1) & (column % 1 > 0.1)
    canvas.paint(tiles, gradient(shine, "#24105e", "#7b3fe4", "#48b8ff", "#b8fff4", "white"))
    for x, y, size in ((0.41, 0.31, 0.09), (0.63, 0.47, 0.05), (0.1, 0.12, 0.06), (0.9, 0.68, 0.06)):
        canvas.light(6 * (1 - np.sqrt(abs(X - x) / size / 1.6) - np.sqrt(abs(Y - y) / size / 1.6)), "white")
    return canvas


def comet(rng: Generator) -> Canvas:
    cells = 64
    column, row = (X * cells).astype(int), (Y * cells).astype(int)
    x, y, dither = column / cells, row / cells, (column + row) % 2
    canvas = Canvas(gradient(np.floor(y * 7 + 0.35 * dither) / 7, "#0d0a3d", "#1f1c99", "#2b6bff", "#4de1ff"))
    canvas.paint((rng.random((cells, cells)) < 0.014)[row, column], "#cfe6ff")
    planet = np.hypot(x - 0.17, y - 0.16) < 0.09
    canvas.paint(planet, gradient(np.floor((x + y - 0.2) * 12 + 0.4 * dither) / 3, "#ffb3e6", "#a32bd1"))
    ring = abs(np.hypot((x - 0.17) / 0.15, (y - 0.16 + 0.3 * (x - 0.17)) / 0.045) - 1) < 0.2
    canvas.paint(ring & (~planet | (y - 0.16 + 0.3 * (x - 0.17) > 0)), "#ffe45e")
    behind, aside = 0.8 * (0.72 - x) + 0.6 * (y - 0.27), 0.6 * (x - 0.72) + 0.8 * (y - 0.27)
    sparks = rng.random((cells, cells))[row, column]
    for index, colour in enumerate(("#ff2e63", "#ff8a2b", "#ffe45e", "#4dff88", "#2be0ff", "#c86bff")):
        stripe = np.floor(aside / (0.036 + 0.022 * np.maximum(behind, 0)) + 3) == index
        canvas.paint(stripe & (behind > 0) & (behind < 0.55 + 0.45 * sparks), colour)
    for radius, colour in ((0.15, "#ff8a2b"), (0.125, "#ffe45e"), (0.09, "white")):
        canvas.paint(np.hypot(behind, aside) + 0.008 * dither < radius, colour)
    for top, colour in ((0.66, "#2a1f8f"), (0.76, "#120c45")):
        roofs = (top + 0.12 * rng.random(cells))[column // 5]
        canvas.paint(y > roofs, colour)
        canvas.paint((y > roofs + 0.02) & (y < 0.8) & (sparks > 0.6) & (column % 2 * row % 2 > 0), "#ffe45e")
    return canvas


def whirlpool(rng: Generator) -> Canvas:
    radius, angle = distance(0.55, 0.4) + 1e-3, np.arctan2(Y - 0.4, X - 0.55)
    turns = 3 * angle / (2 * np.pi) + 2.4 * np.log(radius) + 0.14 * radius * np.sin(9 * angle + 30 * radius)
    water = ("#020b2e", "#06307a", "#0a78c9", "#1fe0e0", "#eaffff")
    canvas = Canvas(gradient((np.floor(turns % 1 * 9) / 8) ** 1.6, *water))
    canvas.paint((turns % 1 < 0.035) * 1.0, "#ff3d7f")
    canvas.paint(np.clip(radius * 1.5 - 0.45, 0, 0.8), "#0a0630")
    canvas.paint(np.exp(-((radius / 0.16) ** 2)), "#12002b")
    canvas.light(1.6 * np.exp(-radius / 0.05), "#ff3d7f")
    canvas.light(2 * np.exp(-((radius / 0.016) ** 2)), "white")
    for x, y, size in rng.uniform((0, 0, 0.005), (1, 0.8, 0.024), (26, 3)):
        bubble = distance(x, y) / size
        canvas.light((bubble < 1) * 0.8 * np.minimum(bubble, 1) ** 5, "#c9faff")
    return canvas


DESIGNS = {
    "paper-lanterns": (lanterns, "Medium"),
    "afterglow-highway": (highway, "BoldItalic"),
    "mirrorball-garden": (mirrorball, "Bold"),
    "pixel-comet": (comet, "Bold"),
    "undertow": (whirlpool, "SemiBoldItalic"),
}


def _letter(image: Image.Image, score: Score, weight: str) -> None:
    title, credit = score.title.upper(), f"{ARTIST}   /   {score.genre}".upper()
    font = ImageFont.truetype(FONTS / f"ChakraPetch-{weight}.ttf", 100)
    font = font.font_variant(size=min(150, int(100 * 0.88 * SIZE / font.getlength(title))))
    text = Image.new("L", image.size)
    draw = ImageDraw.Draw(text)
    draw.text((SIZE / 2, 0.91 * SIZE), title, 255, font, "ms")
    draw.text((SIZE / 2, 0.96 * SIZE), credit, 225, font.font_variant(size=38), "ms")
    shadow = text.filter(ImageFilter.GaussianBlur(18)).point(lambda value: min(225, 4 * value))
    image.paste("#0a0620", mask=shadow)
    image.paste("white", mask=text)


def write_cover(score: Score, path: Path) -> None:
    design, weight = DESIGNS[score.slug]
    image = design(np.random.default_rng(score.bpm)).image()
    _letter(image, score, weight)
    image = image.resize((COVER_SIZE, COVER_SIZE), Image.Resampling.LANCZOS)
    image.save(path, quality=88, subsampling=0, optimize=True)
