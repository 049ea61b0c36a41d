"""Songs with people's charts, as the rhythm network's training and its benchmark read them."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import soxr

from take0.analysis.draft.hearing import DraftListener, Floats, Hearing, Integers
from take0.audio.song import SAMPLE_RATE, Song
from take0.chart import Grid, Tempo

# These collections are never trained on, so that their charters are unseen.
_UNSEEN_REPOSITORIES = ("AGORI-Studios/Rit", "Glubus/rvsrg")
_SAME_ROW_MS = 4


@dataclass(frozen=True, eq=False)
class Charted:
    """One person's chart, by row."""

    game: str
    keys: int
    times_ms: Floats
    sizes: Integers
    ends_ms: Floats  # the latest in the row
    holds: Integers
    charter: str = ""  # if known

    @property
    def rows_per_second(self) -> float:
        return 1000 * len(self.times_ms) / float(self.times_ms[-1] - self.times_ms[0])

    def at_speed(self, speed: float) -> "Charted":
        return replace(self, times_ms=self.times_ms / speed, ends_ms=self.ends_ms / speed)


@dataclass(frozen=True, eq=False)
class ChartedSong:
    audio: Path
    part: str  # "training"; "tuning", for choosing settings; or "unseen", by other charters
    collection: str
    grid: Grid
    charts: list[Charted]
    speed: float = 1

    def at_speed(self, speed: float) -> "ChartedSong":
        """The song played faster and higher, or slower and lower."""
        tempos = (
            tempo._replace(time_ms=tempo.time_ms / speed, bpm=max(1e-6, tempo.bpm * speed))
            for tempo in self.grid.tempos
        )
        charts = [chart.at_speed(speed) for chart in self.charts]
        return replace(self, grid=Grid(tuple(tempos)), charts=charts, speed=self.speed * speed)

    def hearing(self, cache: Path) -> Hearing:
        """Listen to the song, unless `cache` has the result."""
        path = cache / f"{self.audio.stem}-{self.speed:g}.npz"
        if not path.exists():
            listener, samples = DraftListener(), np.concatenate(list(Song.open(self.audio, cache).blocks()))
            if self.speed != 1:
                samples = soxr.resample(samples, SAMPLE_RATE * self.speed, SAMPLE_RATE, "LQ")
            listener.feed(samples)
            cache.mkdir(parents=True, exist_ok=True)
            np.savez(path, **vars(listener.finish()))
        with np.load(path) as stored:
            return Hearing(**{**stored, "length_ms": float(stored["length_ms"])})


def charted_songs(folder: Path) -> Iterator[ChartedSong]:
    for path in sorted(folder.glob("*.json")):
        song = json.loads(path.read_text(encoding="utf-8"))
        offset_ms = song["peak_offset_ms"]
        part = "tuning" if zlib.crc32(song["title"].lower()[:8].encode()) % 8 == 0 else "training"
        yield ChartedSong(
            path.with_suffix(".ogg"),
            "unseen" if song["source"]["repo"] in _UNSEEN_REPOSITORIES else part,
            song["source"]["repo"],
            _grid(song["tempos"], offset_ms, song["charts"][0]["game"] == "stepmania"),
            [
                replace(
                    charted(chart["game"], chart["keys"], np.array(chart["notes"]), offset_ms),
                    charter=_charter(chart["game"], chart["name"], chart["author"]),
                )
                for chart in song["charts"]
            ],
        )


def _charter(game: str, name: str, author: str) -> str:
    """In osu! and Quaver a guest's chart is named as in "Ash's Hard". StepMania's credit is free text."""
    guest = re.match(r"(?:\dK )?(.+?)'s? ", name)
    return "" if game == "stepmania" else guest[1] if guest else author


def _grid(points: list[list[float]], offset_ms: float, counts_on: bool) -> Grid:
    """StepMania counts beats on through a change of tempo. In the other games, each starts a bar."""
    tempos: list[Tempo] = []
    for time_ms, bpm in sorted(
        {time_ms + offset_ms: bpm for time_ms, bpm in points if 0 < bpm < 1e9}.items()
    ):
        beat = tempos[-1].beat_at(time_ms) if tempos and counts_on else 0.0
        on_line = round(beat * 48) / 48  # its files have 48 lines to a beat
        tempos.append(Tempo(time_ms, max(bpm, 1e-6), 4, on_line % 8))
    return Grid(tuple(tempos))


def charted(game: str, keys: int, notes: Floats, offset_ms: float) -> Charted:
    times_ms, _, ends_ms = notes[np.argsort(notes[:, 0], kind="stable")].T
    firsts = np.flatnonzero(np.diff(times_ms, prepend=-np.inf) > _SAME_ROW_MS)
    return Charted(
        game,
        keys,
        times_ms[firsts] + offset_ms,
        np.diff(firsts, append=len(times_ms)),
        np.maximum.reduceat(np.maximum(ends_ms, times_ms), firsts) + offset_ms,
        np.add.reduceat((ends_ms > times_ms).astype(int), firsts),
    )


def nearest(sorted_ms: Floats, times_ms: Floats) -> Integers:
    """For each time, the index of the nearest in `sorted_ms`."""
    return np.searchsorted((sorted_ms[1:] + sorted_ms[:-1]) / 2, times_ms)
