"""The pitch that starts at a row, and how long it sounds."""

import numpy as np

from take0.analysis.draft.hearing import SEMITONES, TONE_FRAME_MS, Floats, Hearing, Integers, frames_at

_MAX_HOLD_MS = 3000
_SUSTAIN_SHARE = 0.63  # of a tone's first level, as `Hearing.tones` has it: 8 dB down
_STANDING_OUT = 1.5  # times the mean semitone; noise has no pitch to hold
_FRESH_SHARE = 0.8  # a tone that was louder than this before the row began earlier
_QUIETEST_HOLD = 0.6  # of the rows' usual level
_HARMONICS = ((12, 0.5), (19, 0.33))  # semitones up, and weight


def pitches_at(hearing: Hearing, times_ms: Floats) -> Integers:
    """The semitone that gains most at each time, counting its harmonics."""
    after = frames_at(hearing.tones, times_ms + 55, TONE_FRAME_MS).astype(np.float32)
    gains = np.maximum(0, after - 0.7 * frames_at(hearing.tones, times_ms - 45, TONE_FRAME_MS))
    sums = gains.copy()
    for interval, weight in _HARMONICS:
        sums[:, :-interval] += weight * np.minimum(gains[:, interval:], 2 * gains[:, :-interval])
    favour = np.linspace(1, 1.5, SEMITONES, dtype=np.float32)  # the tune over the bass
    return (sums * favour).argmax(axis=1)


def sustains_at(hearing: Hearing, times_ms: Floats, pitches: Integers) -> Floats:
    """How long each pitch sounds before it fades or a louder sound covers it."""
    tones, last = hearing.tones, len(hearing.tones) - 1
    starts = np.minimum(np.rint(times_ms / TONE_FRAME_MS).astype(int) + 3, last)
    levels = tones[starts, pitches].astype(np.float32)
    before = tones[np.maximum(0, starts - 6), pitches] * (starts >= 6)
    lasting = (levels > _STANDING_OUT * tones[starts].mean(axis=1)) & (before < _FRESH_SHARE * levels)
    lasting &= levels > _QUIETEST_HOLD * np.median(levels)
    sustains_ms = np.zeros(len(starts))
    for frame in range(1, int(_MAX_HOLD_MS / TONE_FRAME_MS)):
        now = tones[np.minimum(starts + frame, last), pitches]
        steady = (now > _SUSTAIN_SHARE * levels) & (now * _SUSTAIN_SHARE < levels)
        lasting &= steady & (starts + frame <= last)
        if not lasting.any():
            break
        sustains_ms[lasting] = (frame + 4) * TONE_FRAME_MS
    return sustains_ms
