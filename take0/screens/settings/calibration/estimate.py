"""From taps to a metronome, the latency that explains them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

BEAT_MS = 600  # more than the whole range of offsets, so a tap can belong to one beat only
TAPS_NEEDED = 12

_MAX_SPREAD_MS = 35
_MIN_STEADY_SHARE = 0.7
_STRAY_SHARE = 0.15
_USUAL_SPREAD_MS = 18
_USUAL_SPREAD_TAPS = 4  # how many taps that belief is worth; without it a chance cluster would pass for all
_ROUNDS = 25


@dataclass(frozen=True)
class Estimate:
    """What the taps say. `errors_ms` and `strays` have an item a tap; `spread_ms` is the steady taps' sd."""

    latency_ms: float
    spread_ms: float
    errors_ms: tuple[float, ...]
    strays: tuple[bool, ...]

    @property
    def steady_taps(self) -> int:
        return self.strays.count(False)

    @property
    def margin_ms(self) -> float:
        """Two standard errors."""
        return 2 * self.spread_ms / math.sqrt(max(1, self.steady_taps))

    @property
    def trusted(self) -> bool:
        return self.spread_ms <= _MAX_SPREAD_MS and self.steady_taps >= _MIN_STEADY_SHARE * len(self.strays)


def estimate(taps_ms: Sequence[float]) -> Estimate | None:
    """Estimate the latency, or None until there are enough taps. Beats fall on multiples of BEAT_MS.

    It fits a bell curve over an even floor of strays. Unlike a median, that uses all of each steady tap.
    """
    if len(taps_ms) < TAPS_NEEDED:
        return None
    centre_ms = min(taps_ms, key=lambda tap_ms: sum(abs(_from_beat(other - tap_ms)) for other in taps_ms))
    spread_ms = float(_USUAL_SPREAD_MS)
    for _ in range(_ROUNDS):
        misses_ms = [_from_beat(tap_ms - centre_ms) for tap_ms in taps_ms]
        weighed = [(_steady_chance(miss_ms, spread_ms), miss_ms) for miss_ms in misses_ms]
        total = sum(weight for weight, _ in weighed)
        centre_ms += sum(weight * miss_ms for weight, miss_ms in weighed) / total
        squares = sum(weight * miss_ms**2 for weight, miss_ms in weighed)
        squares += _USUAL_SPREAD_TAPS * _USUAL_SPREAD_MS**2
        spread_ms = math.sqrt(squares / (total - 1 + _USUAL_SPREAD_TAPS))
    latency_ms = _from_beat(centre_ms)
    steady_ms = [miss_ms for weight, miss_ms in weighed if weight >= 0.5]
    steady_spread_ms = math.sqrt(sum(miss_ms**2 for miss_ms in steady_ms) / max(1, len(steady_ms) - 1))
    errors_ms = tuple(latency_ms + _from_beat(tap_ms - latency_ms) for tap_ms in taps_ms)
    strays = tuple(weight < 0.5 for weight, _ in weighed)
    return Estimate(latency_ms, steady_spread_ms, errors_ms, strays)


def _from_beat(time_ms: float) -> float:
    return (time_ms + BEAT_MS / 2) % BEAT_MS - BEAT_MS / 2


def _steady_chance(miss_ms: float, spread_ms: float) -> float:
    bell = math.exp(-0.5 * (miss_ms / spread_ms) ** 2) / (spread_ms * math.sqrt(math.tau))
    steady = (1 - _STRAY_SHARE) * bell
    return steady / (steady + _STRAY_SHARE / BEAT_MS)
