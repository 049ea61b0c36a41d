"""What a post comes to. `LaneFacts`, `CryptFacts` and `Graph` are stored as JSON, so a new field needs a default."""

from datetime import datetime

from msgspec import Struct


class ChartFacts(Struct, frozen=True):
    """All that a board keeps of a chart. The names are those that its first poster sent."""

    hash: str
    title: str
    artist: str
    difficulty: str
    author: str
    keys: int
    notes: int
    length_ms: int


class LaneFacts(Struct, frozen=True, tag_field="game", tag="lanes"):
    """A run of a chart. `counts` has the number of each judgment, by its name."""

    ruleset: str
    accuracy: float
    rank: str
    max_combo: int
    badge: str
    mods: tuple[str, ...]
    rate: float
    pauses: int
    counts: dict[str, int]


class CryptFacts(Struct, frozen=True, tag_field="game", tag="crypt"):
    """A run through the crypt. `parts` is what its score is made of, by name."""

    seed: int
    floor: int
    died: bool
    beats: int
    parts: dict[str, int]


class Graph(Struct, frozen=True):
    """A run over time, thinned out to a few hundred points. Each pair starts with a time in ms.

    `hits` have their error in ms, and `life` the HP or hearts in percent. `misses` are Breaks, or presses off the beat.
    """

    hits: list[tuple[int, int]]
    misses: list[int]
    life: list[tuple[int, int]]


class Judged(Struct, frozen=True, kw_only=True):
    """A run that hands could have played.

    `digest` is equal for two posts of one run. `errors` and `marks` are for finding copies (see `copies`).
    `replay` and `graph` are zipped JSON. `event_ids` names the events whose chart and conditions it has.
    A run that `failed` can still count for an event, as it does in the game.
    """

    score: int
    facts: LaneFacts | CryptFacts
    digest: str
    errors: bytes
    marks: list[int]
    replay: bytes
    graph: bytes
    chart: ChartFacts | None = None
    failed: bool = False
    event_ids: tuple[str, ...] = ()
    played_at: datetime | None = None
