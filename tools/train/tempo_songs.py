"""The training songs as the tempo finder hears them, with their charters' beats."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import soundfile
import soxr

from take0.analysis.tempo.onsets import Curve, OnsetListener, Onsets
from take0.analysis.tempo.pulse import Values
from take0.audio.song import SAMPLE_RATE

_ONE_CHARTER = ("Thumbsy", "felleg")  # owners of collections that are all their own work
_MIXED_FOLDS = 3  # each of those owners is a fold, and the other charters are dealt into this many more
FOLDS = range(len(_ONE_CHARTER) + _MIXED_FOLDS)
HELD_OUT = FOLDS[-1]  # no choice is made by this fold's results
_MUSICAL_BPM = (70, 330)
_NEAR_SHARE = 0.1  # a tempo further than this from the main one may be a scroll effect
_STEADY_MS = 5


@dataclass(frozen=True)
class Charted:
    """A song and its charter's beats. Those that are `trusted` are at about the main tempo, `bpm`."""

    name: str
    charter: int
    onsets: Onsets
    bpm: float
    beats_ms: Values
    places: Values  # of the beats in their bars
    trusted: Values

    @property
    def fold(self) -> int:
        alone = len(_ONE_CHARTER)
        return self.charter if self.charter < alone else alone + self.charter % _MIXED_FOLDS

    @property
    def half(self) -> int:
        """A coarser split by charter, for the network that is slow to train."""
        return self.charter % 2

    @property
    def steady(self) -> bool:
        """Whether nearly all beats are at one tempo, and on one grid."""
        beats_ms, length_ms = self.beats_ms[self.trusted], 60000 / self.bpm
        slips_ms = (beats_ms - beats_ms[len(beats_ms) // 2] + length_ms / 2) % length_ms - length_ms / 2
        covered = len(beats_ms) * length_ms / (self.onsets.length_ms - max(0, self.beats_ms[0]))
        return bool(covered > 0.9 and np.abs(slips_ms).max() < _STEADY_MS)


def charted_songs(folder: Path, cache: Path) -> list[Charted]:
    """The songs in `folder` whose main tempo is a musical one."""
    songs = []
    charters = {owner: number for number, owner in enumerate(_ONE_CHARTER)}
    for path in sorted(folder.glob("*.json")):
        facts = json.loads(path.read_text("utf-8"))
        bpm, beats_ms, places, trusted = _beats(facts)
        if _MUSICAL_BPM[0] <= bpm <= _MUSICAL_BPM[1] and trusted.sum() > 30:
            owner = facts["source"]["repo"].partition("/")[0]
            charter = owner if owner in _ONE_CHARTER else facts["charts"][0]["author"].casefold() or path.stem
            number = charters.setdefault(charter, len(charters))
            onsets = heard(cache / f"{path.stem}.npz", partial(decoded, path.with_suffix(".ogg")))
            songs.append(Charted(path.stem, number, onsets, bpm, beats_ms, places, trusted))
    return songs


def heard(kept: Path, samples: Callable[[], Curve]) -> Onsets:
    """Listen to a song, unless what was heard is already kept in this file."""
    if not kept.exists():
        mono, listener = samples(), OnsetListener()
        listener.feed(np.broadcast_to(mono[:, None], (len(mono), 2)))
        kept.parent.mkdir(parents=True, exist_ok=True)
        np.savez(kept, **vars(listener.onsets()))
    with np.load(kept) as arrays:
        return Onsets(**{name: arrays[name] for name in arrays})


@lru_cache(maxsize=1)
def decoded(path: Path) -> Curve:
    samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
    return soxr.resample(samples.mean(axis=1), rate, SAMPLE_RATE, "LQ")


def _beats(facts: dict) -> tuple[float, Values, Values, Values]:
    """StepMania counts beats on through a tempo change, and the other games start a bar at each."""
    tempos, end_ms = facts["tempos"], 1000 * facts["duration_s"]
    counts_on = facts["charts"][0]["game"] == "stepmania"
    lengths_ms: Counter[float] = Counter()
    beats, count = [], 0.0
    for (start_ms, bpm), (next_ms, _) in zip(tempos, [*tempos[1:], (end_ms, 0)], strict=True):
        lengths_ms[bpm] += next_ms - start_ms
        last = count + (next_ms - start_ms) * bpm / 60000
        for beat in range(int(np.ceil(count - 0.02)), int(np.ceil(last - 0.02))):
            beats.append((start_ms + (beat - count) * 60000 / bpm + facts["peak_offset_ms"], beat % 4))
        count = last if counts_on else 0.0
    bpm = lengths_ms.most_common(1)[0][0]
    beats_ms, places = np.array(sorted(beat for beat in beats if 0 <= beat[0] < end_ms)).T
    trusted = np.abs(np.gradient(beats_ms) * bpm / 60000 - 1) < _NEAR_SHARE
    return bpm, beats_ms, places, trusted
