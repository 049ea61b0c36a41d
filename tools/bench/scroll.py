"""A frame of the shared chart with the most scroll changes, against the same frame without them.

Both are played at places all through the chart, in turns, and timed in this thread's CPU time.
"""

import sys
import time

import numpy as np

from take0.chart import Chart, load
from take0.live.track import load_track
from take0.rules import Conditions, autoplay
from take0.screens.play.game import GameScreen
from take0.store.library.converting import convert
from take0.ways.way import Way
from tools.bench.harness import SHARED_DATA, SteppedClock, new_program, report, scratch_folder

PLACES, FRAMES, TURNS = 40, 25, 2
LIMIT = 1.2


def shared_charts() -> list[Chart]:
    with scratch_folder() as folder:
        return [load(converted.path) for converted in convert([SHARED_DATA / "imports"], folder).converted]


def frame_seconds(chart: Chart, mods: tuple[str, ...]) -> list[float]:
    with scratch_folder() as home:
        clock = SteppedClock()
        program = new_program(home, clock=clock)
        way = Way(script=autoplay(chart, Conditions(mods)))
        track = load_track(chart, home / "a.note", home)
        game = GameScreen(program.app, program.sound, program.lanes, program.profile, program, way, track)
        assert bool(game.run.judge.chart.scroll) != bool(mods)
        program.app.push(game)
        seconds = []
        for place_ms in np.linspace(chart.start_ms, chart.end_ms, PLACES, endpoint=False).tolist():
            game.jump(place_ms)
            program.app.step()  # the judge catches up
            for _ in range(FRAMES):
                clock.wall_s += 1.001 / program.app.frame_cap
                started_s = time.thread_time()
                program.app.step()
                seconds.append(time.thread_time() - started_s)
        return seconds


if __name__ == "__main__":
    if not SHARED_DATA.is_dir():
        print("../shared/data is absent")
        sys.exit()
    chart = max(shared_charts(), key=lambda chart: len(chart.scroll.changes))
    print(f"{chart.info.title}: {len(chart.scroll.changes):,} changes, {len(chart.notes):,} notes")
    moving: list[float] = []
    flat: list[float] = []
    for _ in range(TURNS):
        moving += frame_seconds(chart, ())
        flat += frame_seconds(chart, ("constant",))
    report("with its effects", moving)
    report("flat", flat)
    ratio = sum(moving) / sum(flat)
    print(f"The mean frame costs {ratio:.2f} times the flat one; the limit is {LIMIT}.")
    sys.exit(ratio > LIMIT)
