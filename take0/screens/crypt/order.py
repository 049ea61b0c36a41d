"""What a run through the crypt is started with."""

from collections.abc import Callable
from dataclasses import dataclass

from take0.crypt.ghost import CryptGhost
from take0.crypt.run import CryptReplay, CryptRun
from take0.screens.crypt.record import Record


@dataclass(frozen=True)
class CrawlOrder:
    """`records` play in turn, one a floor; with none, the soundtrack does. `music` names them among the bests.

    A `script` is watched, and `resume` is played on from its end. Either brings its own seed and floors.
    `on_finish` hears of each run that ends or is left. With `ends_program`, no ending is shown after it.
    `on_retimed` is given a record whose beats the player has tapped or nudged, to remember it.
    A `ghost` is raced. It is a run of the same seed. `player` is whose script it is, if it came from a board.
    """

    seed: int
    records: tuple[Record, ...] = ()
    floors: int | None = None
    script: CryptReplay | None = None
    resume: CryptReplay | None = None
    music: str = ""
    on_finish: Callable[[CryptRun], object] | None = None
    ends_program: bool = False
    on_retimed: Callable[[Record], object] | None = None
    ghost: CryptGhost | None = None
    player: str = ""
