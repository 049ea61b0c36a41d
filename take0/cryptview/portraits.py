"""Pictures of the crypt's foes, dancers and gear, at any size."""

from take0.crypt.dancers import Dancer
from take0.crypt.foes import FoeKind
from take0.crypt.gear import Pickup, Weapon
from take0.crypt.world import Bee
from take0.cryptview.art import dancers, foes, gear, pen, queens
from take0.ui.render import vectors
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.render.vectors import Figure
from take0.ui.theme import Box, Color

Subject = FoeKind | Dancer | Weapon | Pickup | Bee
_UNMET: Color = (70, 66, 108)


def foe_figure(kind: FoeKind, risen: bool) -> Figure:
    return (queens.QUEENS if kind.is_queen else foes.FOES)[kind.name](risen)


def picture_of(subject: Subject, side_px: int, risen: bool = False) -> Picture:
    match subject:
        case FoeKind(is_queen=True):
            return vectors.drawn(pen.put(foe_figure(subject, risen), 0, 20), side_px, 156)
        case FoeKind():
            return vectors.drawn(pen.put(foe_figure(subject, risen), 0, 10), side_px, 124)
        case Dancer():
            return vectors.drawn(pen.put(dancers.DANCERS[subject.name](), size=1.5), side_px, 248)
        case Weapon():
            return vectors.drawn(pen.put(gear.WEAPONS[subject.name], turn=35), side_px, 108)
        case Bee():
            return vectors.drawn(gear.bee(subject.weapon.name, risen, not subject.hearts), side_px, 136)
        case Pickup():
            return vectors.drawn(gear.PICKUPS[subject], side_px, 80)


def portrait(canvas: Canvas, subject: Subject, box: Box, risen: bool = False) -> None:
    """Draw `subject` as large as fits in the middle of `box`."""
    _draw(canvas, canvas.sprite(picture_of, subject, canvas.px(min(box[2:])), risen), box)


def silhouette(canvas: Canvas, kind: FoeKind, box: Box) -> None:
    _draw(canvas, canvas.sprite(_silhouette_of, kind, canvas.px(min(box[2:]))), box)


def _silhouette_of(kind: FoeKind, side_px: int) -> Picture:
    return vectors.silhouette(picture_of(kind, side_px), _UNMET)


def _draw(canvas: Canvas, picture: Picture, box: Box) -> None:
    canvas.stamp(picture, box[0] + box[2] / 2, box[1] + box[3] / 2, "center")
