"""Posts of runs with a person's timing."""

import random

from take0.chart.notefile import to_json
from take0.crypt import bots
from take0.crypt import replay as crypt_replay
from take0.crypt.run import CryptRun
from take0.rules import Conditions, Replay
from take0.rules.replay import replay_to_json
from tests.builders import chart_of, down, hold, tap, up


def long_chart(count=200, first_ms=1000, **info):
    """Chords, and a hold on every tenth note."""
    times_ms = [first_ms + 250 * (number - (number % 5 == 1)) for number in range(count)]
    notes = [
        hold(time_ms, time_ms + 300, number % 4) if number % 10 == 9 else tap(time_ms, number % 4)
        for number, time_ms in enumerate(times_ms)
    ]
    return chart_of(*notes, **info)


CHART = long_chart(title="Undertow", artist="Take 0", difficulty_name="Hard")


def played(chart=CHART, seed=0, spread_ms=15, conditions=None):
    conditions, chance, inputs = conditions or Conditions(), random.Random(seed), []
    for note in conditions.chart_for(chart).notes:
        press_ms = note.time_ms + round(chance.gauss(0, spread_ms))
        release_ms = note.end_ms + round(chance.gauss(0, spread_ms))
        inputs += [down(press_ms, note.lane), up(max(press_ms + 30, release_ms), note.lane)]
    return Replay(tuple(inputs), chart.note_hash, conditions)


def post_of(replay, chart=CHART):
    return {"chart": to_json(chart), "replay": replay_to_json(replay)}


def lane_post(chart=CHART, seed=0, spread_ms=15, conditions=None):
    return post_of(played(chart, seed, spread_ms, conditions), chart)


def crawled(seed=7, spread_ms=12, floors=1, pulse=None):
    return bots.play(CryptRun(seed, pulse, floors), bots.straight_bot, spread_ms)


def crypt_post(run):
    return {"replay": crypt_replay.replay_to_json(run.replay())}
