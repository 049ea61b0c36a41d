"""How ranks, badges, difficulty and dates are shown."""

from datetime import datetime

from take0.ui import theme
from take0.ui.theme import Color

_RANK_COLORS = {"S": theme.GOLD, "A": theme.GREEN, "B": theme.CYAN, "C": theme.VIOLET, "F": theme.RED}


def rank_color(rank: str) -> Color:
    return _RANK_COLORS.get(rank[:1], theme.MUTED)


def badge_color(badge: str) -> Color:
    return theme.GOLD if badge == "All Awesome" else theme.CYAN


def difficulty_color(difficulty: float) -> Color:
    return (theme.GREEN, theme.GREEN, theme.CYAN, theme.GOLD, theme.ORANGE, theme.PINK)[
        min(5, int(difficulty))
    ]


def date_text(date: datetime) -> str:
    return f"{date.astimezone():%Y-%m-%d  %H:%M}"
