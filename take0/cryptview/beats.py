"""Where the music is at a time."""

from bisect import bisect_right
from math import floor
from typing import NamedTuple

from take0.crypt.pulse import Pulse
from take0.crypt.run import CryptRun


class Moment(NamedTuple):
    """`beat` has a fraction. A `step` is the beats from one action to the next: 1, or 0.5 in double time."""

    time_ms: float
    beat: float
    pulse: Pulse
    step: float = 1

    @classmethod
    def on(cls, pulse: Pulse, time_ms: float) -> "Moment":
        return cls(time_ms, pulse.beat + (time_ms - pulse.time_ms) / pulse.beat_ms, pulse)

    @classmethod
    def of(cls, run: CryptRun, time_ms: float) -> "Moment":
        """The beat before a change of tempo is as long as it takes to reach the new one."""
        index = max(0, bisect_right(run.pulses, time_ms, key=lambda pulse: pulse.time_ms) - 1)
        _, beat, pulse, _ = cls.on(run.pulses[index], time_ms)
        if index + 1 < len(run.pulses) and beat > (last := run.pulses[index + 1].beat - 1):
            beat = last + (time_ms - run.time_of(last)) / (run.time_of(last + 1) - run.time_of(last))
        return cls(time_ms, beat, pulse, run.beat_step)

    @property
    def steps(self) -> int:
        return floor(self.beat / self.step)

    @property
    def phase(self) -> float:
        """From 0 as a step lands to 1 at the next."""
        return self.beat / self.step % 1

    @property
    def step_ms(self) -> float:
        return self.pulse.beat_ms * self.step

    def starts_bar(self, beat: float) -> bool:
        return (beat - self.pulse.beat + self.pulse.in_bar) % 4 == 0
