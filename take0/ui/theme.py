"""The colours, and the layout: the 1280 × 720 coordinates in which every screen is drawn."""

from functools import lru_cache

Color = tuple[int, ...]  # red, green, blue and perhaps alpha
Box = tuple[float, float, float, float]  # left, top, width, height in the layout

WIDTH = 1280
HEIGHT = 720

INK: Color = (9, 11, 24)
PANEL: Color = (12, 14, 32, 205)
SOLID_PANEL: Color = (19, 22, 46, 255)
RAISED: Color = (255, 255, 255, 20)
HOVER: Color = (255, 255, 255, 44)
EDGE: Color = (255, 255, 255, 34)
WHITE: Color = (244, 247, 255)
MUTED: Color = (166, 174, 206)
FAINT: Color = (112, 120, 156)
CYAN: Color = (64, 224, 255)
BLUE: Color = (96, 150, 255)
PINK: Color = (255, 72, 160)
VIOLET: Color = (178, 128, 255)
GOLD: Color = (255, 208, 72)
ORANGE: Color = (255, 150, 64)
GREEN: Color = (104, 240, 160)
RED: Color = (255, 88, 104)


def faded(color: Color, alpha: float) -> Color:
    return (*color[:3], round(255 * alpha))


@lru_cache(maxsize=256)  # a frame of play asks for the same few dozen again
def mixed(color: Color, other: Color, share: float) -> Color:
    """An opaque colour between the two: `color` at a `share` of 0, `other` at 1."""
    return tuple(round(a + (b - a) * share) for a, b in zip(color[:3], other[:3], strict=True))


def lead_color(lead: int) -> Color:
    return WHITE if lead == 0 else GREEN if lead > 0 else RED


def inset(box: Box, margin: float) -> Box:
    return box[0] + margin, box[1] + margin, box[2] - 2 * margin, box[3] - 2 * margin


def ease_out(progress: float) -> float:
    return 1 - (1 - min(1.0, max(0.0, progress))) ** 3


def offset_text(offset_ms: float) -> str:
    return f"{offset_ms:+g} ms".replace("-", "−") if offset_ms else "0 ms"


def clock_text(time_ms: float) -> str:
    seconds = int(max(0, time_ms) // 1000)
    return f"{seconds // 60}:{seconds % 60:02}"
