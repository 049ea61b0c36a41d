"""Pictures of the crypt's foes, dancers and gear."""

from take0.crypt.dancers import Dancer
from take0.crypt.foes import FoeKind
from take0.crypt.gear import Pickup, Weapon
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box


def portrait(
    canvas: Canvas, subject: FoeKind | Dancer | Weapon | Pickup, box: Box, risen: bool = False
) -> None:
    """Draw `subject` as large as fits in the middle of `box`."""
    x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
    canvas.dot(x, y, min(box[2:]) * 0.4, theme.RED if risen else theme.VIOLET)
    canvas.text(subject.name[:2], x, y, min(box[2:]) * 0.4, align="center")
