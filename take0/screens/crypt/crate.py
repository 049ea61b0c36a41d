"""The records of one run, each opened in the background before its floor is reached."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from take0.audio.song import Song
from take0.chart.grid import Grid
from take0.crypt.pulse import HOUSE_BPM
from take0.crypt.soundtrack import FIRST_BEAT_MS, track_of
from take0.files.bundled import bundled_folder
from take0.files.errors import Take0Error
from take0.screens.crypt.groove import Groove
from take0.screens.crypt.record import Record
from take0.ui.widgets.jobs import Job

_HOUSE_FIRST_BEAT_MS = 200


def house_record() -> Record:
    path = bundled_folder() / "songs" / "mirrorball-garden.mp3"
    return Record("Mirrorball Garden", path, HOUSE_BPM, _HOUSE_FIRST_BEAT_MS)


class Crate:
    """With no `records` it holds the soundtrack. `warn` is told once of each record that won't play."""

    def __init__(self, records: tuple[Record, ...], cache: Path, warn: Callable[[str], object]) -> None:
        self.records = records
        self._cache = cache
        self._warn = warn
        self._openings: dict[Path, Job[Song]] = {}
        self._retimed: dict[Path, Record] = {}
        self._broken: set[Path] = set()

    def fetch(self, floor: int) -> None:
        """Start to open that floor's record."""
        self._opening(self._record_of(floor).path)

    def groove(self, floor: int) -> Groove | None:
        """What plays on that floor, or None while it is still being opened."""
        house = house_record()
        for record in (self._record_of(floor), house):
            if record.path in self._broken:
                continue
            if not (opening := self._opening(record.path)).done:
                return None
            try:
                Grid.steady(record.bpm, record.first_beat_ms)  # refuses a tempo that is no tempo
                return Groove(self._retimed.get(record.path, record), opening.result())
            except Take0Error as error:
                self.discard(record, error)
        return Groove(house, None)

    def discard(self, record: Record, error: Take0Error) -> None:
        if record.path not in self._broken:
            self._broken.add(record.path)
            is_silent = house_record().path in self._broken
            instead = "The beat goes on in silence." if is_silent else "The house tune takes over."
            self._warn(f"{record.title} won't play: {error.cause}. {instead}")

    def retimed(self, groove: Groove, record: Record) -> Groove:
        """`groove` with the beats of `record`, which also hold when it comes round again."""
        self._retimed[record.path] = record
        self.records = tuple(record if old.path == record.path else old for old in self.records)
        return replace(groove, record=record)

    def _record_of(self, floor: int) -> Record:
        if self.records:
            return self.records[(floor - 1) % len(self.records)]
        track = track_of(floor)
        return Record(track.title, track.path, track.bpm, FIRST_BEAT_MS)

    def _opening(self, path: Path) -> Job[Song]:
        if path not in self._openings:
            self._openings[path] = Job(lambda _: Song.open(path, self._cache))
        return self._openings[path]
