"""The state of a run between two beats. Nothing in it ever changes, so a bot or a screen may keep any."""

from enum import Enum, auto
from typing import NamedTuple

from take0.crypt.dancers import Dancer
from take0.crypt.foes import FoeKind, Move
from take0.crypt.gear import DAGGER, Pickup, Weapon
from take0.crypt.places import Act, Offset, Place

MAX_THINGS = 22
MOST_HEARTS = 5
BEATS_PER_MULTIPLIER = 8
FLOOR_WORTH = 150  # times the floor's number


class Parts(NamedTuple):
    """The score, by where it came from."""

    honey: int = 0
    kills: int = 0
    queens: int = 0
    floors: int = 0


class Bee(NamedTuple):
    """All that goes down the hole. `chain` counts unbroken beats."""

    hearts: int = 3
    max_hearts: int = 3
    weapon: Weapon = DAGGER
    has_ring: bool = False
    has_shell: bool = False
    chain: int = 0
    parts: Parts = Parts()

    @property
    def multiplier(self) -> int:
        return min(6 if self.has_ring else 5, 1 + self.chain // BEATS_PER_MULTIPLIER)

    @property
    def score(self) -> int:
        return sum(self.parts)


class WindUp(NamedTuple):
    """What a risen foe will do on the next beat. It hurts the bee only on `threatens`, and moves only along `path`."""

    move: Move
    path: tuple[Place, ...]
    threatens: frozenset[Place]


class Foe(NamedTuple):
    """`beat` is the place in its cadence that it will rise for next. It sleeps until the bee comes near."""

    id: int
    kind: FoeKind
    at: Place
    health: int
    heading: Offset
    beat: int = 0
    is_awake: bool = False
    wind_up: WindUp | None = None


class Honey(NamedTuple):
    value: int


class Item(NamedTuple):
    """Honey lies in wax. Pick-ups and weapons lie on open floor."""

    at: Place
    what: Honey | Pickup | Weapon


class Happening(Enum):
    STEPPED = auto()
    DUG = auto()
    BUMPED = auto()  # into stone
    SWUNG = auto()
    HIT = auto()  # a foe, which lives
    KILLED = auto()
    TOOK = auto()
    HURT = auto()
    SHIELDED = auto()
    MISSED = auto()  # the chain broke
    FOE_STRUCK = auto()
    FOE_BORN = auto()
    FELL = auto()  # down the hole


class Event(NamedTuple):
    """Something to show or to sound. `subject` is the foe or item concerned, and `points` what it paid."""

    what: Happening
    at: Place
    subject: Foe | Honey | Pickup | Weapon | None = None
    points: int = 0


class Floor(NamedTuple):
    """What stays the same on one floor. `ground` is every place that isn't stone."""

    number: int
    dancer: Dancer
    ground: frozenset[Place]
    start: Place
    hole: Place


class World(NamedTuple):
    """`events` are those of the beat that led here."""

    floor: Floor
    bee: Bee
    at: Place
    wax: frozenset[Place]
    foes: tuple[Foe, ...]
    items: tuple[Item, ...]
    facing: Offset = (1, 0)
    last_act: Act | None = None
    smoke_beats: int = 0
    next_id: int = MAX_THINGS
    events: tuple[Event, ...] = ()

    @property
    def weapon(self) -> Weapon:
        """The weapon in use, which may not be the one carried."""
        return DAGGER if self.floor.dancer.dagger_only else self.bee.weapon

    @property
    def is_left(self) -> bool:
        return self.at == self.floor.hole

    def is_open(self, place: Place) -> bool:
        return place in self.floor.ground and place not in self.wax

    def with_event(self, event: Event) -> "World":
        return self._replace(events=(*self.events, event))
