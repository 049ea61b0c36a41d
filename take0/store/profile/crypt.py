"""What the player keeps from the crypt: best runs, a run to resume, and the foes that have been met."""

import base64
import json
import zlib
from datetime import UTC, datetime

from msgspec import Struct

from take0.crypt.replay import replay_from_json, replay_to_json
from take0.crypt.run import CryptReplay, CryptRun
from take0.files.errors import Take0Error
from take0.files.jsonfile import parse_object
from take0.store.profile.table import Table

KEPT_BESTS = 20  # a run is stored if it is among the best this many, or the best of its seed
_RESUME = "run"
_MAX_UNPACKED_BYTES = 16 << 20


class StoredCrawl(Struct, frozen=True):
    """One run. `packed` is its replay's JSON, zipped and in base 64. `music` names the shelf's record."""

    score: int
    floor: int
    seed: int
    played_at: str
    packed: str
    music: str = ""

    def replay(self) -> CryptReplay:
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(self.packed), _MAX_UNPACKED_BYTES)
        except (ValueError, zlib.error) as error:
            raise Take0Error("this run's replay is damaged") from error
        return replay_from_json(parse_object(text, "a crypt replay"))


class CryptRecords:
    """It lies in tables, so it travels in backups. A run's key is its date, so a merge keeps both sides' runs."""

    def __init__(self, runs: Table[StoredCrawl], left: Table[StoredCrawl], met: Table[bool]) -> None:
        self._runs = runs
        self._left = left
        self._met = met

    def bests(self) -> list[StoredCrawl]:
        """The stored runs, the highest score first."""
        runs = (run for key in self._runs.keys_set() if (run := self._runs.get(key)))
        return sorted(runs, key=lambda run: (-run.score, run.played_at))

    def keep(self, run: CryptRun, music: str = "") -> int | None:
        """Store a finished run if it is a best, and return its place among the bests, from 1."""
        if (left := self.left_run()) and left.seed == run.seed:
            self.forget_left()
        score, bests = run.world.bee.score, self.bests()
        place = 1 + sum(best.score >= score for best in bests)
        is_best_of_seed = all(best.score < score for best in bests if best.seed == run.seed)
        if not score or (place > KEPT_BESTS and not is_best_of_seed):
            return None
        stored = _stored(run, run.replay(), music)
        self._runs[stored.played_at] = stored
        return place

    def left_run(self) -> StoredCrawl | None:
        """The run that was left, to be resumed at its floor's start."""
        stored = self._left.get(_RESUME)
        return stored if stored and stored.packed else None

    def leave(self, run: CryptRun, music: str = "") -> None:
        self._left[_RESUME] = _stored(run, run.replay_to_floor_start(), music)

    def forget_left(self) -> None:
        if self.left_run():
            self._left[_RESUME] = StoredCrawl(0, 0, 0, "", "")

    def met(self) -> set[str]:
        return self._met.keys_set()

    def meet(self, names: set[str]) -> None:
        if new := names - self.met():
            self._met.update(dict.fromkeys(new, True))


def _stored(run: CryptRun, replay: CryptReplay, music: str) -> StoredCrawl:
    packed = base64.b64encode(zlib.compress(json.dumps(replay_to_json(replay)).encode())).decode()
    now = datetime.now(UTC).isoformat()
    return StoredCrawl(run.world.bee.score, run.world.floor.number, run.seed, now, packed, music)
