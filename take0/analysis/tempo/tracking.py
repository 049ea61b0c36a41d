"""Following a beat whose tempo steps or drifts."""

from typing import NamedTuple

import numpy as np

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.onsets import FRAME_MS, Curve, spectrum
from take0.analysis.tempo.pulse import Values

_PHASES = 64  # in a beat
_BLOCK = 4 * _PHASES  # samples: four beats at the starting tempo
_ADVANCES = np.arange(182, 362)  # phases that pass in a block: an octave of tempos, in steps of 0.4%
_HARMONICS = np.array([1, 2, 3, 4, 6, 8, 12, 16])  # of the beat
_ATTACK_SHAPE = np.array([0.2, 0.7, 0.2, 1.0, 0.4, 1.0, 0.7, 0.4])  # how much each counts in the attacks
_BEAT_SHAPE = np.array([1.0, 0.6, 0.4, 0.3, 0, 0, 0, 0])  # and in the network's beat
_OWN_SHARE = 0.7  # of the song's own average beat, against those shapes
# What a path pays, where a block that fits as well as the song's better ones gains 1: to slip by a phase, to
# bend to the next tempo, and to jump anywhere. A jump frees the phase too, as a step may come within a block.
_SLIP_COST, _BEND_COST, _JUMP_COST = 0.12, 0.15, 3.5
_SKIP_COST = 10.0  # on top of a jump's, to skip half a beat at the same tempo
_SAME_TEMPO = 6  # steps of _ADVANCES
_PART_BLOCKS = 400  # traced back at once, to keep a long song's memory small
_REACH = 3  # phases by which a block may be moved, to fit the song's own average beat
_LEAST_WEIGHT = 0.02


class Sightings(NamedTuple):
    """Moments at which the count of beats is known, and how surely: about 1 where the beat is clear."""

    times_ms: Values
    counts: Values
    weights: Values


def followed(evidence: Evidence, bpm: float) -> Sightings:
    """The path through tempos near `bpm` and their phases that best fits the song, for what it pays to change."""
    sample_ms = 60000 / bpm / _PHASES
    chances = evidence.beat_chances
    attacks, beats = (_harmonics(curve, sample_ms) for curve in (evidence.attacks, chances - chances.mean()))
    shapes = (_levelled(attacks, _ATTACK_SHAPE) + _levelled(beats, _BEAT_SHAPE)) / 2
    tempos, phases = _best_path(shapes)
    if np.ptp(tempos):  # a beat that moves is followed again, now that the song's own rhythm is known
        own = (
            _own_shape(attacks, _ATTACK_SHAPE, tempos, phases),
            _own_shape(beats, _BEAT_SHAPE, tempos, phases),
        )
        shapes = (_levelled(attacks, own[0]) + _levelled(beats, own[1])) / 2
        tempos, phases = _best_path(shapes)
    phases = _unskipped(shapes, tempos, phases)
    advances, slips = _ADVANCES[tempos], _slips(tempos, phases)
    starts = phases[0] + np.append(0, np.cumsum(advances[:-1] + slips))
    shifts, weights = _fitted(_along(attacks, tempos, phases))
    jumps = (np.abs(np.diff(tempos)) > 1) | (np.abs(slips) > 1)  # somewhere in these two blocks
    weights[np.append(jumps, False) | np.append(False, jumps)] = _LEAST_WEIGHT**2
    times_ms = (np.arange(len(tempos)) + 0.5) * _BLOCK * sample_ms
    return Sightings(times_ms, (starts + advances / 2 + shifts) / _PHASES, weights)


def _along(harmonics: np.ndarray, tempos: np.ndarray, phases: np.ndarray) -> np.ndarray:
    """Blocks × harmonics of the path's own beat."""
    return harmonics[np.arange(len(tempos)), tempos] * _turns(phases).conj()


def _own_shape(harmonics: np.ndarray, shape: Values, tempos: np.ndarray, phases: np.ndarray) -> np.ndarray:
    """`shape`, brought nearer to the average beat along the path."""
    usual = _along(harmonics, tempos, phases).mean(axis=0).conj()
    return (1 - _OWN_SHARE) * shape + _OWN_SHARE * usual / (np.abs(usual).max() + 1e-9)


def _slips(tempos: np.ndarray, phases: np.ndarray) -> np.ndarray:
    """The phases that the path gains between blocks, beyond what its tempo brings."""
    return (np.diff(phases) - _ADVANCES[tempos[:-1]] + _PHASES // 2) % _PHASES - _PHASES // 2


def _unskipped(shapes: np.ndarray, tempos: np.ndarray, phases: np.ndarray) -> np.ndarray:
    """The phases with the path kept off the off-beat of a syncopated passage. Few songs really skip half a beat."""
    same_tempo = np.abs(np.diff(tempos)) <= _SAME_TEMPO
    skips = same_tempo & (np.abs(_slips(tempos, phases)) >= 3 * _PHASES // 8)
    # What each block loses if it is moved by half a beat, and what is won by moving only one side of its start.
    losses = 2 * _along(shapes, tempos, phases)[:, _HARMONICS % 2 == 1].real.sum(axis=1)
    gains = np.select([skips, same_tempo], [_SKIP_COST, -np.inf], 0)
    leads = [-losses[0]]  # of the best path that moves this block, over the best that doesn't
    for loss, gain in zip(losses[1:], gains, strict=True):
        leads.append(max(leads[-1], gain) - max(0, leads[-1] + gain) - loss)
    moved = [leads[-1] > 0]
    for lead, gain in zip(leads[-2::-1], gains[::-1], strict=True):
        moved.append(lead > (gain if moved[-1] else -gain))
    return (phases + np.array(moved[::-1]) * (_PHASES // 2)) % _PHASES


def _harmonics(curve: Curve, sample_ms: float) -> np.ndarray:
    """Blocks × tempos × harmonics of that tempo's beat."""
    count = max(2, round(len(curve) * FRAME_MS / sample_ms / _BLOCK))
    places = np.arange(count * _BLOCK) * (sample_ms / FRAME_MS)
    blocks = np.interp(places, np.arange(len(curve)), curve, 0, 0).astype(np.float32).reshape(count, _BLOCK)
    bins = np.outer(_ADVANCES, _HARMONICS)
    return np.array([spectrum(block, _BLOCK * _PHASES)[bins] for block in blocks])


def _levelled(harmonics: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """Weighted by `shape`, and scaled so that the song's better blocks can gain 1."""
    shaped = harmonics * shape.astype(np.complex64)
    return shaped / np.float32(np.quantile(np.abs(shaped).sum(axis=2).max(axis=1), 0.7) + 1e-9)


def _turns(phases: np.ndarray) -> np.ndarray:
    return np.exp(2j * np.pi / _PHASES * np.outer(phases, _HARMONICS))


def _best_path(shapes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tempo's index and the starting phase for each block, by Viterbi's method."""
    turns = _turns(np.arange(_PHASES))
    waves = np.stack([turns.real, turns.imag], axis=2).reshape(_PHASES, -1).T.astype(np.float32)
    rows = np.arange(len(_ADVANCES))[:, None]
    origins = rows * _PHASES + (np.arange(_PHASES) - _ADVANCES[:, None]) % _PHASES
    totals = np.zeros(origins.shape, np.float32)
    path: list[tuple[int, int]] = []
    for first in range(0, len(shapes), _PART_BLOCKS):
        ends = []
        for shape in shapes[first : first + _PART_BLOCKS]:
            fits = np.ascontiguousarray(shape, np.complex64).view(np.float32) @ waves
            totals = (_entered(totals) + fits).take(origins)
            totals -= totals.max()
            ends.append(totals)
        path += _traced(ends)
    tempos, phases = np.array(path).T
    return tempos, phases


def _entered(totals: Curve) -> Curve:
    """The best total with which each tempo and phase can start a block, given those that ended the last."""
    slipped = np.maximum(totals, np.maximum(np.roll(totals, 1, 1), np.roll(totals, -1, 1)) - _SLIP_COST)
    bent = slipped - _BEND_COST
    np.maximum(slipped[1:], bent[:-1], out=slipped[1:])
    np.maximum(slipped[:-1], bent[1:], out=slipped[:-1])
    return np.maximum(slipped, totals.max() - _JUMP_COST)


def _traced(ends: list[Curve]) -> list[tuple[int, int]]:
    """Walk back from the best end, finding at each block the way in that `_entered` took."""
    path: list[tuple[int, int]] = []
    for totals in reversed(ends):
        costs = np.full(totals.shape, _JUMP_COST, np.float32)
        if path:
            tempo, phase = path[-1]
            for near in range(max(0, tempo - 1), min(len(costs), tempo + 2)):
                for slip in (-1, 0, 1):
                    costs[near, (phase + slip) % _PHASES] = _BEND_COST * abs(near - tempo) + _SLIP_COST * abs(
                        slip
                    )
        tempo, end = divmod(int((totals - costs).argmax()), _PHASES)
        path.append((tempo, int(end - _ADVANCES[tempo]) % _PHASES))
    return path[::-1]


def _fitted(heard: np.ndarray) -> tuple[Values, Values]:
    """How many phases each block is ahead of its path, and how well it then fits the song's average beat."""
    shifts = np.linspace(-_REACH, _REACH, 20 * _REACH + 1)
    usual = heard.mean(axis=0) * (_HARMONICS > 1)
    fits = np.einsum("bh,sh->bs", heard * usual.conj(), _turns(shifts).conj()).real
    best = fits.argmax(axis=1)
    weights = np.clip(fits.max(axis=1) / (np.quantile(fits.max(axis=1), 0.7) + 1e-9), 0, 1) ** 2
    inside = (best > 0) & (best < len(shifts) - 1)
    return shifts[best] * inside, np.maximum(weights * inside, _LEAST_WEIGHT)
