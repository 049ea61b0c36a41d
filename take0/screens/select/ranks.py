"""A stored run's rank. Under Classic, one that leaves Breaks out never stands alone."""

from take0.screens.grades import rank_color
from take0.store.profile.runs import StoredRun
from take0.ui import theme
from take0.ui.render.canvas import Canvas


def ranks_of(run: StoredRun, counts_breaks: bool) -> list[str]:
    """The rank, and after it the one that counts Breaks if that is another."""
    return list(dict.fromkeys((run.result.rank(counts_breaks), run.result.rank(True))))


def draw_ranks(
    canvas: Canvas, run: StoredRun, counts_breaks: bool, x: float, y: float, size: float, right: bool = False
) -> float:
    """Draw "SSS / B" from `x`, or with `right` up to it. Returns the width."""
    first, *second = ranks_of(run, counts_breaks)
    parts = [(first, rank_color(first))]
    for rank in second:
        parts += [("/", theme.FAINT), (rank, rank_color(rank))]
    widths = [canvas.text_width(text, size, "BoldItalic") for text, _ in parts]
    left = x - sum(widths) if right else x
    for (text, color), width in zip(parts, widths, strict=True):
        canvas.text(text, left, y, size, color, "BoldItalic")
        left += width
    return sum(widths)
