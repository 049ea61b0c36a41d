"""What a charter would want to look at before sharing a chart. None of it makes the chart invalid."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from take0.analysis.difficulty import difficulty_of
from take0.chart import Chart, Note
from take0.editing.beats import division_at

OFF_GRID, SHORT_HOLD, WIDE_CHORD = "Off the grid", "Too-short hold", "Unplayable chord"
PAST_AUDIO, GAP = "Past the audio", "Gap in the set"

SHORTEST_HOLD_MS = 60  # about the length of a quick tap
MOST_KEYS_DOWN = 6  # many keyboards report no more at once
QUICKEST_REPEAT_MS = 40  # for one finger to come up and go down again
_GAP_STEP, _GAP_RATIO = 1.5, 1.6  # a gap is more than both, in difficulty


class Problem(NamedTuple):
    """A problem at `time_ms`. One of the whole set has no notes."""

    time_ms: int
    kind: str
    detail: str
    notes: tuple[Note, ...] = ()


def problems_of(
    chart: Chart, audio_ms: float | None = None, others: Sequence[Chart] = (), per_beat: int = 1
) -> list[Problem]:
    """The problems in order of time. `others` are the rest of the set, and `per_beat` counts as the grid too."""
    found = [*_off_grid(chart, per_beat), *_short_holds(chart), *_wide_chords(chart), *_quick_repeats(chart)]
    if audio_ms is not None:
        found += _past_audio(chart, audio_ms)
    return [*_gaps(chart, others), *sorted(found)]


def _rows(chart: Chart) -> Iterator[tuple[int, tuple[Note, ...]]]:
    return ((time_ms, tuple(row)) for time_ms, row in groupby(chart.notes, lambda note: note.time_ms))


def _off_grid(chart: Chart, per_beat: int) -> Iterator[Problem]:
    division = cache(partial(division_at, chart.grid, per_beat=per_beat))
    for time_ms, row in _rows(chart):
        if division(time_ms) is None:
            yield Problem(time_ms, OFF_GRID, f"No snap has a line here, in {_lanes(row)}", row)
            continue
        for note in row:
            if division(note.end_ms) is None:
                yield Problem(note.end_ms, OFF_GRID, f"The tail in {_lanes([note])} is on no line", (note,))


def _short_holds(chart: Chart) -> Iterator[Problem]:
    for note in chart.notes:
        if 0 < (length_ms := note.end_ms - note.time_ms) < SHORTEST_HOLD_MS:
            detail = f"{length_ms} ms in {_lanes([note])}, which is less than a tap takes"
            yield Problem(note.time_ms, SHORT_HOLD, detail, (note,))


def _wide_chords(chart: Chart) -> Iterator[Problem]:
    down: list[Note] = []
    for time_ms, row in _rows(chart):
        down = [*(note for note in down if note.end_ms > time_ms), *row]
        if len(down) > MOST_KEYS_DOWN:
            detail = f"{len(down)} keys are down, and many keyboards report only {MOST_KEYS_DOWN}"
            yield Problem(time_ms, WIDE_CHORD, detail, row)


def _quick_repeats(chart: Chart) -> Iterator[Problem]:
    """Two notes so close in a lane that they ask one finger for a chord."""
    for lane in chart.lanes:
        for earlier, note in pairwise(lane):
            if (rest_ms := note.time_ms - earlier.end_ms) < QUICKEST_REPEAT_MS and not earlier.is_hold:
                detail = f"Two notes in {_lanes([note])} are only {rest_ms} ms apart"
                yield Problem(note.time_ms, WIDE_CHORD, detail, (note,))


def _past_audio(chart: Chart, audio_ms: float) -> Iterator[Problem]:
    if late := tuple(note for note in chart.notes if note.end_ms > audio_ms):
        subject = "1 note ends" if len(late) == 1 else f"{len(late):,} notes end"
        yield Problem(late[0].time_ms, PAST_AUDIO, f"{subject} after the song does", late)


def _gaps(chart: Chart, others: Sequence[Chart]) -> Iterator[Problem]:
    """A large step from this chart to the next easier or harder one in its key mode."""
    rated = [(difficulty_of(each), each) for each in others if each.keys == chart.keys and each.notes]
    if not rated or not chart.notes:
        return
    ladder = sorted([*rated, (difficulty_of(chart), chart)], key=lambda pair: pair[0])
    for (low, easier), (high, harder) in pairwise(ladder):
        if (easier is chart or harder is chart) and high > max(low + _GAP_STEP, low * _GAP_RATIO):
            yield Problem(
                0, GAP, f"Nothing lies between {_name(easier)} ({low:.1f}) and {_name(harder)} ({high:.1f})"
            )


def _name(chart: Chart) -> str:
    return chart.info.difficulty_name or f"{chart.keys}K"


def _lanes(notes: Sequence[Note]) -> str:
    return f"{'lane' if len(notes) == 1 else 'lanes'} {', '.join(str(note.lane + 1) for note in notes)}"
