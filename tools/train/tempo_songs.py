"""The training songs as the tempo finder hears them, with their charters' beats."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from take0.analysis.tempo.onsets import CHROMA_MS, FRAME_MS, STEP_MS, Curve, OnsetListener, Onsets
from take0.analysis.tempo.pulse import Values
from take0.audio.song import SAMPLE_RATE

_ONE_CHARTER = ("Thumbsy", "felleg")  # owners of collections that are all their own work
_MUSICAL_BPM = (70, 330)
_NEAR_SHARE = 0.1  # a tempo further than this from the main one may be a scroll effect
_STEADY_MS = 5


@dataclass(frozen=True)
class Charted:
    """A song and its charter's beats. Those that are `trusted` are at about the main tempo, `bpm`."""

    name: str
    fold: int
    onsets: Onsets
    bpm: float
    beats_ms: Values
    places: Values  # of the beats in their bars
    trusted: Values

    @property
    def steady(self) -> bool:
        """Whether nearly all beats are at one tempo, and on one grid."""
        beats_ms, length_ms = self.beats_ms[self.trusted], 60000 / self.bpm
        slips_ms = (beats_ms - beats_ms[len(beats_ms) // 2] + length_ms / 2) % length_ms - length_ms / 2
        covered = len(beats_ms) * length_ms / (self.onsets.length_ms - max(0, self.beats_ms[0]))
        return bool(covered > 0.9 and np.abs(slips_ms).max() < _STEADY_MS)


def charted_songs(folder: Path, cache: Path) -> list[Charted]:
    """The songs in `folder` whose main tempo is a musical one. No charter is in both folds."""
    songs = []
    folds = {owner: fold for fold, owner in enumerate(_ONE_CHARTER)}
    for path in sorted(folder.glob("*.json")):
        facts = json.loads(path.read_text("utf-8"))
        bpm, beats_ms, places, trusted = _beats(facts)
        if _MUSICAL_BPM[0] <= bpm <= _MUSICAL_BPM[1] and trusted.sum() > 30:
            owner = facts["source"]["repo"].partition("/")[0]
            charter = owner if owner in _ONE_CHARTER else facts["charts"][0]["author"].casefold() or path.stem
            fold = folds.setdefault(charter, len(folds) % 2)
            onsets = heard(path.with_suffix(".ogg"), cache)
            songs.append(Charted(path.stem, fold, onsets, bpm, beats_ms, places, trusted))
    return songs


def heard(path: Path, cache: Path) -> Onsets:
    """Listen to a song, once."""
    kept = cache / f"{path.stem}.npz"
    if not kept.exists():
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        mono = soxr.resample(samples.mean(axis=1), rate, SAMPLE_RATE, "LQ")
        listener = OnsetListener()
        listener.feed(np.broadcast_to(mono[:, None], (len(mono), 2)))
        cache.mkdir(parents=True, exist_ok=True)
        np.savez(kept, **vars(listener.onsets()))
    with np.load(kept) as arrays:
        return Onsets(**{name: arrays[name] for name in arrays})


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


def replayed(song: Charted, song_ms: Values, played_ms: Values) -> Charted:
    """The song as if each of its moments `song_ms` came at `played_ms`, at an even speed between them."""

    def moved(curve: Curve, frame_ms: float) -> Curve:
        times_ms = np.interp(np.arange(0.5, played_ms[-1] / frame_ms) * frame_ms, played_ms, song_ms)
        places = np.clip(times_ms / frame_ms - 0.5, 0, curve.shape[-1] - 1.001)
        whole, part = places.astype(int), np.clip(2 * (places % 1) - 0.5, 0, 1).astype(np.float32)
        return curve[..., whole] * (1 - part) + curve[..., whole + 1] * part

    old = song.onsets
    bands, edges = moved(old.bands, FRAME_MS), moved(old.edges, FRAME_MS)
    onsets = Onsets(bands, edges, moved(old.timbre.T, STEP_MS).T, moved(old.chroma.T, CHROMA_MS).T, False)
    kept = (song.beats_ms >= song_ms[0]) & (song.beats_ms < song_ms[-1])
    longest = np.diff(played_ms).argmax()
    bpm = song.bpm * np.diff(song_ms)[longest] / np.diff(played_ms)[longest]
    beats_ms = np.interp(song.beats_ms[kept], song_ms, played_ms)
    return Charted(song.name, song.fold, onsets, bpm, beats_ms, song.places[kept], song.trusted[kept])


def excerpt(song: Charted, chance: np.random.Generator) -> Charted:
    """Up to a minute of the song, faster or slower."""
    length_ms = min(song.beats_ms[-1] - song.beats_ms[0], chance.uniform(20_000, 60_000))
    start_ms = song.beats_ms[0] + chance.random() * (song.beats_ms[-1] - song.beats_ms[0] - length_ms)
    rate = np.exp(chance.uniform(-0.1, 0.1))
    return replayed(song, np.array([start_ms, start_ms + length_ms]), np.array([0, length_ms / rate]))


def stepped(song: Charted, chance: np.random.Generator) -> Charted:
    """12% faster or slower from about midway."""
    end_ms = song.onsets.length_ms
    cut_ms, rate = end_ms * chance.uniform(0.4, 0.6), chance.choice([0.88, 1.12])
    return replayed(
        song, np.array([0, cut_ms, end_ms]), np.array([0, cut_ms, cut_ms + (end_ms - cut_ms) / rate])
    )


def loose(song: Charted, chance: np.random.Generator) -> Charted:
    """Half a minute, played with each beat a little long or short."""
    song_ms = song.beats_ms[len(song.beats_ms) // 3 :][:80]
    lengths_ms = np.diff(song_ms) * (
        1 + chance.uniform(0.005, 0.06) * chance.standard_normal(len(song_ms) - 1)
    )
    return replayed(song, song_ms, np.append(0, np.cumsum(lengths_ms)))


def drifting(song: Charted, chance: np.random.Generator) -> Charted:
    """Swaying by 1% either way, once in 20 to 120 s."""
    song_ms = np.arange(0, song.onsets.length_ms, 250)
    rates = 1 + 0.01 * np.sin(2 * np.pi * (song_ms[1:] / chance.uniform(20_000, 120_000) + chance.random()))
    return replayed(song, song_ms, np.append(0, np.cumsum(250 / rates)))
