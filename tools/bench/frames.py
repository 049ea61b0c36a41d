"""The work of one frame of play: 8K, 30 notes a second, fever on."""

import time

from take0.live.track import load_track
from take0.rules import autoplay
from take0.screens.play.game import GameScreen
from take0.ways.way import Way
from tools.bench.harness import SteppedClock, dense_chart, new_program, report, scratch_folder

FRAMES = 4000


def measure(size: tuple[int, int], minutes: int) -> None:
    with scratch_folder() as home:
        clock = SteppedClock()
        program = new_program(home, size, clock)
        chart = dense_chart(minutes * 60 * 30, 30)
        way, track = Way(script=autoplay(chart)), load_track(chart, home / "a.note", home)
        game = GameScreen(program.app, program.sound, program.lanes, program.profile, program, way, track)
        program.app.push(game)
        game.jump(chart.end_ms - 45_000)  # late in the chart, where any cost that grows would show
        seconds = []
        for _ in range(FRAMES + 3):
            clock.wall_s += 1.001 / program.app.frame_cap
            started_s = time.perf_counter()
            program.app.step()
            seconds.append(time.perf_counter() - started_s)
        assert game.run.judge.tier == 5
        report(f"{size[1]}p, {len(chart.notes):,} notes", seconds[3:])


if __name__ == "__main__":
    for size in ((1280, 720), (1920, 1080)):
        for minutes in (2, 20):
            measure(size, minutes)
