"""What both kinds of BMS file come down to: notes and sounds on beats, in numbered keys."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from take0.chart import ChartInfo
from take0.chart.grid import round_ms
from take0.chart.model import MAX_TIME_MS
from take0.chart.sounds import BACKGROUND, Clip, Cue, Keysounds
from take0.formats.bms.timing import Timing
from take0.formats.foreign import ForeignChart, Unplayable

MAX_OBJECTS = 500_000  # notes, sounds and timing events together
SCRATCH = 8  # keys are 1 to 7, as bmson numbers them
SECOND_SIDE = 8  # added to a key of the second player's side


class BeatNote(NamedTuple):
    beat: float
    key: int
    end_beat: float | None = None


class BeatCue(NamedTuple):
    """A sound for the note in `key`. A key that has no lane, such as 0, plays by itself."""

    beat: float
    key: int
    clip: int


@dataclass
class Score:
    timing: Timing
    notes: list[BeatNote] = field(default_factory=list)
    cues: list[BeatCue] = field(default_factory=list)
    clips: list[Clip] = field(default_factory=list)
    changes: Counter[str] = field(default_factory=Counter)
    volume: int = 100

    def chart(self, info: ChartInfo, keys: list[int], has_scratch: bool) -> ForeignChart:
        """The chart with `keys` as its lanes, from left to right."""
        time_ms, lanes = self.timing.time_ms, {key: lane for lane, key in enumerate(keys)}
        chart = ForeignChart(len(keys), info, changes=self.changes, has_scratch=has_scratch)
        for beat, key, end_beat in self.notes:
            if key not in lanes:
                chart.changes["notes outside the lanes dropped"] += 1
                continue
            head_ms = time_ms(beat)
            # At a huge tempo a hold lasts under 1 ms. It stays a hold, as it is in its own game.
            tail_ms = None if end_beat is None else max(time_ms(end_beat), round_ms(head_ms) + 1)
            chart.notes.append((head_ms, lanes[key], tail_ms))
        cues = {
            Cue(time_ms(beat), lanes.get(key, BACKGROUND), clip, self.volume) for beat, key, clip in self.cues
        }
        in_time = sorted(cue for cue in cues if cue.time_ms < MAX_TIME_MS)
        chart.sounds = Keysounds(tuple(self.clips), tuple(in_time), cuts=True)
        chart.tempos = self.timing.tempos()
        chart.scroll = self.timing.scroll(note.beat for note in self.notes)
        return chart


def turntable_keys(used: Collection[int], at_least: int = 5) -> tuple[list[int], bool]:
    """The lanes for a chart with notes in `used`, and whether the first is the scratch."""
    sides = {SECOND_SIDE if key > SECOND_SIDE else 0 for key in used}
    on_a_side = {(key - 1) % SECOND_SIDE + 1 for key in used}
    count = 7 if on_a_side & {6, 7} else at_least
    has_scratch = SCRATCH in on_a_side
    if len(sides) > 1:
        is_nine_buttons = set(used) <= {1, 2, 3, 4, 5, 10, 11, 12, 13}  # as pop'n music's are written
        kind = "9 keys" if is_nine_buttons else f"{2 * count} keys for double play"
        raise Unplayable(f"it has {kind}, and Take 0 plays 4 to 8")
    side = max(sides, default=0)
    return [side + key for key in [SCRATCH] * has_scratch + list(range(1, count + 1))], has_scratch
