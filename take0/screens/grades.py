"""How ranks, badges, difficulty, density and dates are shown."""

from datetime import datetime

from take0.rules import Result
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, Color

_RANK_COLORS = {"S": theme.GOLD, "A": theme.GREEN, "B": theme.CYAN, "C": theme.VIOLET, "F": theme.RED}
DIAMOND = ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5))  # the mark before a difficulty
_DIFFICULTY_COLORS = (theme.GREEN, theme.GREEN, theme.CYAN, theme.GOLD, theme.ORANGE, theme.PINK)


def rank_color(rank: str) -> Color:
    return _RANK_COLORS.get(rank[:1], theme.MUTED)


def badge_color(badge: str) -> Color:
    return theme.GOLD if badge == "All Awesome" else theme.CYAN


def difficulty_color(difficulty: float) -> Color:
    return _DIFFICULTY_COLORS[min(len(_DIFFICULTY_COLORS) - 1, int(difficulty))]


def date_text(date: datetime) -> str:
    return f"{date.astimezone():%Y-%m-%d  %H:%M}"


def draw_density(canvas: Canvas, box: Box, density: bytes) -> None:
    left, top, width, height = box
    step = width / max(1, len(density))
    for index, level in enumerate(density):
        bar = max(2, height * level / 255)
        color = theme.mixed(theme.BLUE, theme.PINK, level / 255)
        canvas.fill((left + index * step, top + height - bar, step - 2, bar), color)


def accuracy_text(result: Result) -> str:
    """The accuracy. One that leaves Breaks out has the one that counts them beside it."""
    if result.accuracy == result.accuracy_with_breaks:
        return f"{result.accuracy:.2f}%"
    return f"{result.accuracy:.2f}% ({result.accuracy_with_breaks:.2f}% with Breaks)"
