"""The first floor's lessons. Each shows beside the thing that it is about, as that comes up."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from take0.crypt.places import Act, Place, steps_between
from take0.crypt.world import BEATS_PER_MULTIPLIER, Happening, Honey, World
from take0.cryptview.kit import BOARD_BOTTOM, BOARD_TOP, TILE, Kit
from take0.ui import theme
from take0.ui.render.canvas import contains
from take0.ui.render.stage import Stamp
from take0.ui.theme import Box

_LEAST_BEATS = 6  # for reading a lesson, before another takes its place
_HEIGHT = 58


class Lesson(NamedTuple):
    """It is due while `where` gives a place. It is learnt after `beats` beats on show, or once it `is_done`."""

    title: str
    text: str
    where: Callable[[World], Place | None]
    beats: int
    is_done: Callable[[World], bool] = lambda _: False


def _nearest(world: World, places: Iterable[Place], steps: int) -> Place | None:
    near = (place for place in places if steps_between(place, world.at) <= steps)
    return min(near, key=lambda place: steps_between(place, world.at), default=None)


def _foe(world: World) -> Place | None:
    return _nearest(world, (foe.at for foe in world.foes), 5)


def _item(world: World, is_honey: bool) -> Place | None:
    return _nearest(world, (item.at for item in world.items if isinstance(item.what, Honey) == is_honey), 4)


def _has(world: World, what: Happening) -> bool:
    return any(event.what is what for event in world.events)


STEP = Lesson(
    "Press a direction as the ring closes",
    "The bee takes one step a beat.",
    lambda world: world.at,
    10_000,
    lambda world: world.bee.chain >= 3,
)
LESSONS = (  # the most urgent first
    Lesson("A foe rises a beat before it moves", "Keep off the striped tiles.", _foe, _LEAST_BEATS),
    Lesson(
        "Step toward a foe to strike it",
        "There is no attack key.",
        _foe,
        16,
        lambda world: _has(world, Happening.KILLED),
    ),
    STEP,
    Lesson(
        "{hold} waits a beat",
        "A beat with no key breaks your chain.",
        lambda world: None if world.bee.chain else world.at,
        8,
        lambda world: world.last_act is Act.HOLD,
    ),
    Lesson(
        "Step into wax to dig it",
        "Honey is score. Stone can't be dug.",
        lambda world: _item(world, True),
        14,
        lambda world: world.bee.parts.honey > 0,
    ),
    Lesson(
        "Your chain multiplies honey",
        f"It goes up every {BEATS_PER_MULTIPLIER} beats without a miss.",
        lambda world: world.at if world.bee.multiplier > 1 else None,
        _LEAST_BEATS,
    ),
    Lesson("Step on it to pick it up", "It helps at once.", lambda world: _item(world, False), _LEAST_BEATS),
    Lesson("The hole leads down", "You can leave at any time.", lambda world: world.floor.hole, 10_000),
)


class Teacher:
    """Chooses the lesson to show. A lesson stays until it has been read, unless its subject is gone."""

    def __init__(self) -> None:
        self.lesson: Lesson | None = STEP
        self._left = {lesson: lesson.beats for lesson in LESSONS}
        self._shown_beats = 0

    def after_beat(self, world: World) -> None:
        if self.lesson in self._left:
            self._left[self.lesson] -= 1
        self._left = {
            lesson: beats for lesson, beats in self._left.items() if beats and not lesson.is_done(world)
        }
        self._shown_beats += 1
        if self.lesson and self.lesson.where(world) and self._shown_beats < _LEAST_BEATS:
            return
        due = next((lesson for lesson in self._left if lesson.where(world)), None)
        if due is not self.lesson:
            self.lesson, self._shown_beats = due, 0


def lesson_stamps(kit: Kit, lesson: Lesson, world: World) -> list[Stamp]:
    if (place := lesson.where(world)) is None:
        return []
    title = kit.words(lesson.title.format(hold=kit.canvas.pad_buttons.get("space", "Space")), 19, theme.CYAN)
    text = kit.words(lesson.text, 16, face="Medium")
    width = max(title.size_px[0], text.size_px[0]) / kit.canvas.scale + 32
    left, top, _, _ = box = _clear_box(kit, world, place, width)
    return [
        *([kit.at(kit.pointer, place)] if place != world.at else []),
        kit.panel(box, (14, 18, 38), 12, theme.CYAN),
        kit.put(title, left + width / 2, top + 19),
        kit.put(text, left + width / 2, top + 41),
    ]


def _clear_box(kit: Kit, world: World, place: Place, width: float) -> Box:
    """The nearest place above or below that hides the least: the bee least of all, then foes, then things."""
    x, y = kit.to_layout(place)
    left = max(20, min(theme.WIDTH - 20 - width, x - width / 2))
    weights = [(world.at, 20), (world.floor.hole, 2), *((item.at, 1) for item in world.items)]
    weights += [(foe.at, 6) for foe in world.foes]
    points = [(kit.to_layout(at), weight) for at, weight in weights]

    def cost(top: float) -> float:
        around = theme.inset((left, top, width, _HEIGHT), -TILE / 2)
        hidden = sum(weight for point, weight in points if contains(around, point))
        return hidden + abs(top + _HEIGHT / 2 - y) / TILE

    tops = (y + rows * TILE - _HEIGHT / 2 for rows in (-2, 2, -3, 3, -4, 4))
    return (
        left,
        min((top for top in tops if BOARD_TOP <= top <= BOARD_BOTTOM - _HEIGHT), key=cost, default=BOARD_TOP),
        width,
        _HEIGHT,
    )
