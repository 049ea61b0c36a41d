"""The crypt's short sounds, synthesized. Each starts on its first sample."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from take0.audio.song import SAMPLE_RATE, Samples, frames_in
from take0.crypt.world import Event, Foe, Happening, Honey

_Wave = NDArray[np.float64]
_LENGTH_DECAYS = 5


def sounds_of(events: Iterable[Event]) -> list[str]:
    """The names of one beat's sounds, each once. A plain step has none, since the music is its sound."""
    return list(dict.fromkeys(name for event in events if (name := _name_of(event))))


def _name_of(event: Event) -> str:
    subject = event.subject
    match event.what:
        case Happening.TOOK:
            return "honey" if isinstance(subject, Honey) else "gear"
        case Happening.KILLED:
            return "queen" if isinstance(subject, Foe) and subject.kind.is_queen else "kill"
        case Happening.DUG:
            return "" if subject else "dig"
    return _PLAIN.get(event.what, "")


_PLAIN = {
    Happening.HIT: "hit",
    Happening.BUMPED: "bump",
    Happening.HURT: "hurt",
    Happening.SHIELDED: "shell",
    Happening.FELL: "hole",
}


@cache
def sound_bank() -> dict[str, Samples]:
    return {
        "hit": _mixed(0.5, _glide(420, 140, 22), _noise(12, 2)),
        "kill": _mixed(0.55, _glide(520, 90, 40), _noise(28, 3), 0.4 * _chime((1319,), 30, 35)),
        "queen": _mixed(0.6, _glide(300, 45, 110), _noise(70, 6), _chime((523, 659, 784, 1047), 70, 110)),
        "dig": _mixed(0.4, _noise(26, 14), 0.5 * _glide(170, 80, 20)),
        "bump": _mixed(0.25, _glide(130, 90, 14), 0.3 * _noise(5, 4)),
        "honey": _mixed(0.35, _chime((1568, 2093), 55, 55)),
        "gear": _mixed(0.35, _chime((784, 988, 1175, 1568), 45, 50)),
        "hurt": _mixed(0.6, np.tanh(4 * _glide(240, 70, 55)), 0.6 * _noise(30, 5)),
        "shell": _mixed(0.45, _chime((1865,), 0, 60), _chime((2794,), 0, 40), _noise(10, 1)),
        "hole": _mixed(0.45, _glide(1100, 110, 130), 0.25 * _noise(90, 30)),
        "slip": _mixed(0.25, _glide(196, 147, 35), _glide(208, 156, 35)),
        "death": _mixed(0.5, _chime((440, 349, 294, 220), 150, 170), _glide(110, 40, 200)),
    }


def _fading(decay_ms: float) -> _Wave:
    """It falls to 1/e in `decay_ms`, and ends on zero."""
    share = np.linspace(0, 1, frames_in(decay_ms * _LENGTH_DECAYS))
    return np.asarray(np.exp(-share * _LENGTH_DECAYS) * (1 - share))


def _glide(from_hz: float, to_hz: float, decay_ms: float) -> _Wave:
    level = _fading(decay_ms)
    turns = np.cumsum(np.geomspace(from_hz, to_hz, len(level))) / SAMPLE_RATE
    return np.asarray(level * np.sin(2 * np.pi * turns))


def _noise(decay_ms: float, dullness: int) -> _Wave:
    """Noise, averaged over `dullness` samples."""
    level = _fading(decay_ms)
    hiss = np.random.default_rng(dullness).uniform(-1, 1, len(level))
    return np.asarray(level * np.convolve(hiss, np.ones(dullness) / dullness**0.5, "same"))


def _chime(notes_hz: tuple[int, ...], apart_ms: float, decay_ms: float) -> _Wave:
    notes = (_glide(hz, hz, decay_ms) + 0.3 * _glide(2 * hz, 2 * hz, decay_ms) for hz in notes_hz)
    return _sum([np.pad(note, (frames_in(index * apart_ms), 0)) for index, note in enumerate(notes)])


def _sum(waves: list[_Wave]) -> _Wave:
    total = np.zeros(max(map(len, waves)))
    for wave in waves:
        total[: len(wave)] += wave
    return total


def _mixed(peak: float, *waves: _Wave) -> Samples:
    wave = _sum(list(waves))
    wave *= peak / np.abs(wave).max()
    return np.column_stack((wave, wave)).astype(np.float32)
