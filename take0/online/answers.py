"""What a board answers. It is somebody else's machine, so every value has a type and bounds."""

from datetime import datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

from take0.crypt.replay import MAX_SEED
from take0.files.text import clean_line

Token = Annotated[str, Meta(pattern=r"\A[!-~]{1,500}\Z")]  # what a header can carry
_Text = Annotated[str, Meta(max_length=200)]
_Count = Annotated[int, Meta(ge=0, le=10**12)]


class Health(Struct):
    status: Literal["ok"]


class Problem(Struct):
    detail: str

    def __post_init__(self) -> None:
        self.detail = clean_line(self.detail[:300])


class Player(Struct):
    name: _Text

    def __post_init__(self) -> None:
        self.name = clean_line(self.name)


class Me(Player):
    """The signed-in player. `id` stays the same when the board's owner changes the name."""

    id: _Count


class Session(Player):
    token: Token


class Entry(Player):
    """One player's best on a board. `floor` and `seed` are the crypt's, and the five before them the lanes'."""

    place: _Count
    score: _Count
    run_id: _Count
    posted_at: datetime
    accuracy: Annotated[float, Meta(ge=0, le=100)] = 0.0
    rank: _Text = ""
    max_combo: _Count = 0
    badge: _Text = ""
    mods: Annotated[tuple[_Text, ...], Meta(max_length=20)] = ()
    rate: Annotated[float, Meta(gt=0, le=10)] = 1.0
    floor: _Count = 0
    seed: Annotated[int, Meta(ge=-MAX_SEED, le=MAX_SEED)] = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.rank, self.badge = clean_line(self.rank), clean_line(self.badge)
        self.mods = tuple(map(clean_line, self.mods))


class BoardEvent(Struct):
    """The event that is on by the board's clock."""

    id: _Text
    name: _Text
    chart_hash: _Text
    starts: datetime
    ends: datetime


class Page(Struct):
    """The top of a board. `own` is the signed-in player's entry, wherever it lies."""

    total: _Count
    scores: Annotated[tuple[Entry, ...], Meta(max_length=100)]
    own: Entry | None = None
    event: BoardEvent | None = None


class EventPlace(Struct):
    id: _Text
    place: _Count
    total: _Count


class Placing(Struct):
    """Where a posted run has left its player.

    `place` is that of the player's best, which is this run if `is_best`. It is None for a failed run that
    counts for the event alone. `seed_place` and `seed_total` are the crypt's.
    """

    id: _Count
    score: _Count
    place: _Count | None
    total: _Count = 0
    is_best: bool = False
    event: EventPlace | None = None
    seed_place: _Count | None = None
    seed_total: _Count = 0
