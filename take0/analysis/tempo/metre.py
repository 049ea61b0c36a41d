"""Where exactly the beat falls, how its off-beat swings, and how beats make bars."""

import numpy as np

from take0.analysis.tempo.evidence import Evidence
from take0.analysis.tempo.onsets import EDGE_MS, STEP_MS, Curve
from take0.analysis.tempo.pulse import SLOTS, Values, by_beat

STRAIGHT = 0.5

_BLUR_MS = 9  # how early the spectrum's window can meet an attack
_SWUNG = (0.55, 0.72)  # shares of the beat; later than this is a sixteenth
_SWING_LEAD = 1.5  # how many times stronger than the straight off-beat a swung one is
_SWING_SHARE = 0.1  # of the beat's own strength
_THREE_LEAD = 0.08  # in likeness; four beats are far more usual


def exact_phase_ms(evidence: Evidence, bpm: float, phase_ms: float) -> float:
    """The beat near `phase_ms`, from the waveform, because the spectrum hears an attack out of silence early."""
    slot_ms = 60000 / bpm / SLOTS
    edges = by_beat(evidence.edges, bpm, frame_ms=EDGE_MS).mean(axis=0).astype(np.float64)
    attacks = by_beat(evidence.attacks, bpm).mean(axis=0).astype(np.float64)
    slot = _summit(attacks, round(phase_ms / slot_ms), slot_ms)
    return _summit(edges, round(slot), slot_ms) * slot_ms


def swing(evidence: Evidence, bpm: float, beat_ms: float) -> float:
    """How far through the beat the off-beat falls."""
    profile = by_beat(evidence.attacks, bpm, beat_ms).mean(axis=0)
    profile -= np.median(profile)
    first, last = (round(share * SLOTS) for share in _SWUNG)
    slot = first + int(profile[first:last].argmax())
    straight = profile[SLOTS // 2 - 3 : SLOTS // 2 + 4].max()
    swung = profile[slot] > max(_SWING_LEAD * straight, _SWING_SHARE * profile.max())
    return round(slot / SLOTS, 2) if swung else STRAIGHT


def bars(inputs: Curve, downbeats: Curve, beats_ms: Values) -> tuple[int, int]:
    """The beats in a bar, and the index of the first that starts one, from the network's inputs and opinion."""
    steps = np.clip((beats_ms / STEP_MS).astype(int), 0, len(inputs) - 1)
    count = 3 if len(steps) > 24 and three_beat_lead(inputs, steps) > _THREE_LEAD else 4
    odds = [downbeats[steps[place::count]].mean() for place in range(min(count, len(steps)))]
    return count, int(np.argmax(odds))


def three_beat_lead(inputs: Curve, steps: np.ndarray) -> float:
    """How much more the beats' sounds repeat in threes than in fours."""
    starts = np.maximum(steps - 1, 0)
    sounds = np.hstack(
        [
            np.add.reduceat(inputs, starts)[:-1] / np.maximum(np.diff(starts), 1)[:, None],
            inputs[steps[:-1]] / 3,
        ]
    )
    changes = np.diff(sounds, axis=0)
    likeness = {lag: (changes[lag:] * changes[:-lag]).mean() for lag in (3, 4, 6, 8, 12, 16)}
    threes, fours = (likeness[3] + likeness[6] + likeness[12]), (likeness[4] + likeness[8] + likeness[16])
    return float((threes - fours) / 3 / ((changes**2).mean() + 1e-9))


def _summit(profile: Values, slot: int, slot_ms: float) -> float:
    """The top of the peak near `slot`, between slots."""
    reach = round(_BLUR_MS / slot_ms)
    slot += int(profile.take(range(slot - reach, slot + reach + 1), mode="wrap").argmax()) - reach
    before, top, after = profile.take(range(slot - 1, slot + 2), mode="wrap")
    bend = before - 2 * top + after
    return slot + (float(np.clip((before - after) / (2 * bend), -0.5, 0.5)) if bend < 0 else 0)
