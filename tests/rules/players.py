"""Simulated players, and the shared charts that they play."""

import random
from functools import cache
from itertools import zip_longest

from take0 import Take0Error
from take0.files.listings import Listings
from take0.formats.reading import Imported, read_source
from take0.formats.sources import disk_source, walk
from take0.rules import Conditions, Replay, judge_replay
from tests.builders import SHARED_DATA, down, up


def judge(chart, inputs, ruleset="precise", mods=(), rate=1.0):
    return judge_replay(chart, Replay(tuple(inputs), "", Conditions(mods, rate, ruleset_name=ruleset)))


def playing(chart, spread_ms=0, skipped=(), seed=1):
    """Inputs for each note but the `skipped`, with normal errors whose standard deviation is `spread_ms`."""
    chance, skipped, inputs = random.Random(seed), set(skipped), []
    for lane in chart.lanes:
        notes = [note for note in lane if note not in skipped]
        presses_ms = sorted(note.time_ms + round(chance.gauss(0, spread_ms)) for note in notes)
        for note, press_ms, next_ms in zip_longest(notes, presses_ms, presses_ms[1:], fillvalue=1 << 30):
            up_ms = note.end_ms + round(chance.gauss(0, spread_ms)) if note.is_hold else press_ms + 30
            inputs += [down(press_ms, note.lane), up(max(press_ms, min(up_ms, next_ms)), note.lane)]
    return inputs


def mashing(chart, period_ms=200, phase_ms=0):
    """Every key, again and again, from the first note to the last."""
    times_ms = range(chart.start_ms - phase_ms, chart.end_ms + period_ms, period_ms)
    lanes = range(chart.keys)
    return [
        event
        for ms in times_ms
        for lane in lanes
        for event in (down(ms, lane), up(ms + period_ms // 2, lane))
    ]


def notes_per_second(chart):
    return 1000 * len(chart.notes) / (chart.end_ms - chart.start_ms)


@cache
def shared_charts():
    """Each shared chart of 200 notes or more, with its name."""
    charts = {}
    for folder in ("take0", "imports"):
        for path in walk(SHARED_DATA / folder, (".note", ".osu", ".sm", ".ssc", ".qua")):
            try:
                found = list(read_source(disk_source(path, Listings())))
            except Take0Error:  # some are there to be refused
                continue
            for each in found:
                if isinstance(each, Imported) and len(each.chart.notes) >= 200:
                    name = f"{path.name} [{each.chart.info.difficulty_name}]"
                    charts[each.chart.note_hash] = name, each.chart
    return list(charts.values())
