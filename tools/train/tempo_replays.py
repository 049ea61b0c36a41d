"""The steady training songs played again at other speeds, by resampling their audio."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.onsets import Curve
from take0.analysis.tempo.pulse import Values
from take0.audio.song import SAMPLE_RATE
from tools.train import tempo_songs
from tools.train.tempo_songs import Charted, heard


class Replay(NamedTuple):
    """Each moment `song_ms` comes at `played_ms`, with an even speed between them."""

    song_ms: Values
    played_ms: Values


def replays(song: Charted, folder: Path, cache: Path) -> Iterator[tuple[str, Charted]]:
    """Each kind of replay, and the song played that way. A song always gets the same ones."""
    chance = np.random.default_rng(zlib.crc32(song.name.encode()))
    for kind, plan in (("excerpt", _excerpt), ("step", _step), ("drift", _drift), ("loose", _loose)):
        song_ms, played_ms = replay = plan(song, chance)
        onsets = heard(
            cache / f"{song.name}.{kind}.npz", partial(_resampled, folder / f"{song.name}.ogg", replay)
        )
        kept = (song.beats_ms >= song_ms[0]) & (song.beats_ms < song_ms[-1])
        longest = np.diff(played_ms).argmax()
        played = replace(
            song,
            onsets=onsets,
            bpm=song.bpm * np.diff(song_ms)[longest] / np.diff(played_ms)[longest],
            beats_ms=np.interp(song.beats_ms[kept], song_ms, played_ms),
            places=song.places[kept],
            trusted=song.trusted[kept],
        )
        yield kind, played


def _resampled(path: Path, replay: Replay) -> Curve:
    samples = tempo_songs.decoded(path)
    song, played = (times_ms * SAMPLE_RATE / 1000 for times_ms in replay)
    places = np.interp(np.arange(played[-1]), played, song)
    return np.interp(places, np.arange(len(samples)), samples).astype(np.float32)


def _excerpt(song: Charted, chance: np.random.Generator) -> Replay:
    """Up to a minute of the song, faster or slower."""
    length_ms = min(song.beats_ms[-1] - song.beats_ms[0], chance.uniform(20_000, 60_000))
    start_ms = song.beats_ms[0] + chance.random() * (song.beats_ms[-1] - song.beats_ms[0] - length_ms)
    rate = np.exp(chance.uniform(-0.1, 0.1))
    return Replay(np.array([start_ms, start_ms + length_ms]), np.array([0, length_ms / rate]))


def _step(song: Charted, chance: np.random.Generator) -> Replay:
    """12% faster or slower from about midway."""
    end_ms = song.beats_ms[-1]
    cut_ms, rate = end_ms * chance.uniform(0.4, 0.6), chance.choice([0.88, 1.12])
    return Replay(np.array([0, cut_ms, end_ms]), np.array([0, cut_ms, cut_ms + (end_ms - cut_ms) / rate]))


def _drift(song: Charted, chance: np.random.Generator) -> Replay:
    """Swaying by 1% either way, once in 20 to 120 s."""
    song_ms = np.arange(0, song.beats_ms[-1], 250)
    rates = 1 + 0.01 * np.sin(2 * np.pi * (song_ms[1:] / chance.uniform(20_000, 120_000) + chance.random()))
    return Replay(song_ms, np.append(0, np.cumsum(250 / rates)))


def _loose(song: Charted, chance: np.random.Generator) -> Replay:
    """Half a minute, played with each beat a little long or short."""
    song_ms = song.beats_ms[len(song.beats_ms) // 3 :][:80]
    wobbles = chance.uniform(0.005, 0.06) * chance.standard_normal(len(song_ms) - 1)
    return Replay(song_ms, np.append(0, np.cumsum(np.diff(song_ms) * (1 + wobbles))))
