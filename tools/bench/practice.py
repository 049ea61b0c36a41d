"""How soon a practice loop sounds at each rate, and whether laps leave memory behind."""

import sys
import time
import tracemalloc
from pathlib import Path

from take0.app.navigator import Program
from take0.live.track import Track, load_track
from take0.modes.practice import Plan
from take0.rules.conditions import RATES, Conditions
from take0.screens.play.practice.loop import RUN_IN_MS, LoopScreen
from take0.ways.practice import Practice
from tools.bench.harness import SteppedClock, dense_chart, new_program, report, scratch_folder

MUSIC = Path(__file__).parents[2] / "songs" / "pixel-comet.ogg"
START_LIMIT_S = 1.0
GROWTH_LIMIT_KB = 20


def open_loop(program: Program, track: Track, rate: float, span_ms: tuple[int, int]) -> LoopScreen:
    plan = Plan(track.chart, Conditions(rate=rate), span_ms)
    program.app.push(program.game_screen(Practice(plan=plan), track))
    assert isinstance(program.app.top, LoopScreen)
    return program.app.top


def seconds_until_heard(loop: LoopScreen, began_s: float) -> float:
    """The song's clock moves once the device plays its first sample."""
    run_in_start_ms = loop.plan.start_ms - RUN_IN_MS * loop.plan.rate
    while loop.time_ms <= run_in_start_ms + 1 and time.perf_counter() - began_s < 5:
        loop.app.step()
        time.sleep(0.0002)
    return time.perf_counter() - began_s


def starts_in_time(home: Path, track: Track) -> bool:
    program, first_s, next_s = new_program(home, (1920, 1080)), [], []
    if not program.sound.output.working:
        sys.exit("There is no sound device to measure with.")
    for keep_pitch in (True, False):
        program.preferences.change(keep_pitch=keep_pitch)
        for rate in RATES:
            began_s = time.perf_counter()
            loop = open_loop(program, track, rate, (40_000, 50_000))
            first_s.append(seconds_until_heard(loop, began_s))
            began_s = time.perf_counter()
            loop.retry()
            next_s.append(seconds_until_heard(loop, began_s))
            program.app.pop()
    program.sound.output.close()
    program.close()
    report("Opening a loop until it sounds, every rate", first_s)
    report("Starting the next lap until it sounds", next_s)
    return max(first_s + next_s) <= START_LIMIT_S


def memory_stays_flat(home: Path, track: Track) -> bool:
    """Of Python's own memory, once its free lists and the cache of drawn text have filled."""
    clock = SteppedClock()
    program = new_program(home, (320, 180), clock)
    loop, used_kb = open_loop(program, track, 1, (40_100, 40_200)), []
    tracemalloc.start()
    for laps in (2500, 3000):
        while loop.plan.laps.count < laps:
            clock.wall_s += 5
            program.app.step()
        used_kb.append(tracemalloc.get_traced_memory()[0] / 1000)
    program.close()
    print(f"Memory grew by {used_kb[1] - used_kb[0]:.0f} kB from lap 2,500 to lap 3,000")
    return used_kb[1] - used_kb[0] <= GROWTH_LIMIT_KB


if __name__ == "__main__":
    with scratch_folder() as folder:
        song = load_track(dense_chart(2000, 20), folder / "8key.note", folder, MUSIC)
        if song.song_problem:
            sys.exit(str(song.song_problem))
        held = [starts_in_time(folder, song), memory_stays_flat(folder, song)]
    sys.exit(0 if all(held) else "A practice loop is slow to start, or its memory grows.")
