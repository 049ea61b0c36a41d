"""Deciding whether a song's tempo changes, and evening it out if it does."""

import math

import numpy as np

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.network import CLASS_BPMS
from take0.analysis.tempo.onsets import FRAME_MS, STEP_MS, Curve
from take0.analysis.tempo.pulse import by_beat
from take0.analysis.tempo.tracking import followed
from take0.analysis.tempo.warp import Warp

_FOLLOWED_BPM = (80, 260)
_SAME_SHARE = 0.02
_CLASS_WEIGHT = 0.1  # of a rough tempo's log probability, against its echo
_LEAST_GAIN = 1.12  # in sharpness; following a steady song gains a little by chance


def evened(evidence: Evidence, steady_bpm: float) -> tuple[Warp, Evidence] | None:
    """The song with its changes of tempo taken out. None if one tempo fits about as well."""
    sightings = followed(evidence, _local_bpm(evidence, steady_bpm))
    warp = Warp.through(sightings, evidence.length_ms)
    if len(warp.song_ms) == 2:
        return None
    even = evidence.replayed(warp.in_song(np.arange(0, warp.even_ms[-1], FRAME_MS)))
    even_ms = np.interp(sightings.times_ms, warp.song_ms, warp.even_ms)
    bpm = 60000 * float(np.polyfit(even_ms, sightings.counts, 1, w=np.sqrt(sightings.weights))[0])
    steady_bpm *= 2 ** round(math.log2(bpm / steady_bpm))
    gain = _sharpness(even.attacks, bpm) / _sharpness(evidence.attacks, steady_bpm)
    return (warp, even) if gain >= _LEAST_GAIN else None


def _local_bpm(evidence: Evidence, steady_bpm: float) -> float:
    """The tempo at which the network's beats most often follow each other, whatever their phase."""
    chances = evidence.beat_chances[:: round(STEP_MS / FRAME_MS)]
    echoes = np.fft.irfft(np.abs(np.fft.rfft(chances - chances.mean(), 2 * len(chances))) ** 2)
    bpms = np.geomspace(*_FOLLOWED_BPM, 400)
    lags = np.outer((1, 2, 4), 60000 / bpms / STEP_MS)
    scores = np.interp(lags, np.arange(len(echoes)), echoes / (echoes[0] + 1e-9)).mean(axis=0)
    bpm = float(bpms[np.argmax(scores + _CLASS_WEIGHT * np.interp(bpms, CLASS_BPMS, evidence.tempo))])
    exact_bpm = steady_bpm * 2.0 ** round(math.log2(bpm / steady_bpm))
    return exact_bpm if abs(exact_bpm / bpm - 1) < _SAME_SHARE else bpm


def _sharpness(attacks: Curve, bpm: float) -> float:
    """How sharply the attacks pile up on a grid of half beats, which syncopation fits as well as any."""
    return float(by_beat(attacks, 2 * bpm).mean(axis=0).std()) + 1e-9
