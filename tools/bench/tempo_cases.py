"""Songs of known tempo, variations of them, and sounds that have no beat."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from take0.audio.song import SAMPLE_RATE, Samples, Song, frames_in, silence
from take0.chart import notefile
from take0.files.bundled import bundled_folder
from tools.bench.harness import SHARED_DATA

_BUNDLED_DOWNBEAT_MS = 200
_WORDS = (
    "a river under the old mountain carries seven yellow boats, and nobody remembers why. Tomorrow we listen"
)


class Case(NamedTuple):
    name: str
    samples: Samples
    bpm: float = 0
    beat_ms: float = 0
    moved_ms: NDArray[np.float64] | None = None  # the beats, if they aren't steady

    @property
    def beats_ms(self) -> NDArray[np.float64]:
        if self.moved_ms is not None or not self.bpm:
            return np.zeros(0) if self.moved_ms is None else self.moved_ms
        length_ms = 60000 / self.bpm
        return np.arange(self.beat_ms % length_ms, 1000 * len(self.samples) / SAMPLE_RATE, length_ms)


def charted(scratch: Path) -> Iterator[Case]:
    for truth in json.loads((SHARED_DATA / "songs" / "truth.json").read_text("utf-8")):
        path = SHARED_DATA / "songs" / truth["file"]
        yield Case(
            path.stem, _decoded(path, scratch), truth["bpm"], truth["beat_ms"] + truth["peak_offset_ms"]
        )


def bundled(scratch: Path) -> Iterator[Case]:
    for path in sorted((bundled_folder() / "songs").iterdir()):
        if path.suffix in (".ogg", ".mp3"):
            chart = notefile.loads(
                min((bundled_folder() / "charts").glob(f"{path.stem}-*.note")).read_bytes()
            )
            yield Case(path.stem, _decoded(path, scratch), chart.bpm, _BUNDLED_DOWNBEAT_MS)


def variations(song: Case, chance: np.random.Generator, scratch: Path) -> Iterator[Case]:
    """Steady still, so each has a right answer."""
    name, samples, bpm, beat_ms, _ = song
    for rate in (chance.uniform(0.88, 0.99), chance.uniform(1.01, 1.12)):
        lead_ms = chance.uniform(0, 3000)
        shifted = np.vstack([silence(frames_in(lead_ms)), _at_rate(samples, rate)])
        yield Case(f"{name} at {rate:.3f}", shifted, bpm * rate, beat_ms / rate + lead_ms)
    start_ms = chance.uniform(0, len(samples) / SAMPLE_RATE - 45) * 1000
    excerpt = samples[frames_in(start_ms) : frames_in(start_ms + 45_000)]
    soundfile.write(scratch / "excerpt.mp3", excerpt * 0.7, SAMPLE_RATE)
    yield Case(f"{name}, 45 s as MP3", _decoded(scratch / "excerpt.mp3", scratch), bpm, beat_ms - start_ms)
    broken = samples.copy()
    broken[: frames_in(20_000)] *= 0.03
    broken[frames_in(50_000) : frames_in(75_000)] = chance.normal(0, 0.02, (frames_in(25_000), 1))
    yield Case(f"{name} with a quiet intro and a break", broken, bpm, beat_ms)


def unsteady(song: Case, chance: np.random.Generator) -> Iterator[Case]:
    """With a step of 12% midway, and swaying by 1% either way."""
    seconds = np.arange(1.2 * len(song.samples) // SAMPLE_RATE)
    step = np.where(seconds < len(song.samples) / SAMPLE_RATE / 2, 1, chance.choice([0.88, 1.12]))
    sway = 1 + 0.01 * np.sin(2 * np.pi * (seconds / chance.uniform(20, 120) + chance.random()))
    for kind, rates in (("step", step), ("drift", sway)):
        moved_ms = 1000 * np.interp(song.beats_ms / 1000, np.cumsum(rates) - rates, seconds)
        yield Case(f"{kind}: {song.name}", _warped(song.samples, rates), song.bpm, moved_ms=moved_ms)


def beatless(chance: np.random.Generator, scratch: Path) -> Iterator[Case]:
    yield Case("silence", silence(30 * SAMPLE_RATE))
    for seconds in (8, 30, 120):
        yield Case(
            f"noise: {seconds} s", chance.normal(0, 0.1, (seconds * SAMPLE_RATE, 2)).astype(np.float32)
        )
    if speaker := shutil.which("espeak-ng"):
        for count in (25, 60, 150, 400):
            text = " ".join(chance.choice(_WORDS.split(), count))
            subprocess.run([speaker, "-w", str(scratch / "speech.wav"), text], check=True)
            yield Case(f"speech: {count} words", _decoded(scratch / "speech.wav", scratch))


def _decoded(path: Path, scratch: Path) -> Samples:
    return np.vstack(list(Song.open(path, scratch).blocks()))


def _at_rate(samples: Samples, rate: float) -> Samples:
    return np.asarray(soxr.resample(samples, SAMPLE_RATE * rate, SAMPLE_RATE, "LQ"), np.float32)


def _warped(samples: Samples, rates: NDArray[np.float64]) -> Samples:
    """Played at one of `rates` each second."""
    places = np.cumsum(np.repeat(rates, SAMPLE_RATE))
    places = places[places < len(samples) - 1]
    whole, part = places.astype(int), (places % 1).astype(np.float32)[:, None]
    return samples[whole] * (1 - part) + samples[whole + 1] * part
