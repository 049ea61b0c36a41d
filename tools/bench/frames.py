"""The work of one frame of play: 8K, 30 notes a second, fever on. Each look is then timed at 1080p."""

import argparse
import os
import time

from take0.live.track import load_track
from take0.rules import autoplay
from take0.screens.play.game import GameScreen
from take0.ways.way import Way
from tools.bench.harness import SteppedClock, dense_chart, new_program, report, scratch_folder

FRAMES = 4000
_LARGEST = {
    "lane_width": 140,
    "note_size": 200,
    "snap_colors": True,
    "receptors": "always",
    "hit_position": 100,
}
LOOKS: dict[str, dict[str, object]] = {
    "bars": {},
    "circles": {"note_shape": "circles"},
    "arrows": {"note_shape": "arrows"},
    **{f"largest {shape}": {"note_shape": shape, **_LARGEST} for shape in ("bars", "circles", "arrows")},
    "skin": {"skin": "honeycomb"},
    "largest skin": {"skin": "honeycomb", **_LARGEST},
    "upward, left": {"upward_scroll": True, "field_position": "left"},
    "bare": {"hit_effects": False, "bar_lines": False, "combo_position": "off", "judgment_position": "off"},
}


def measure(size: tuple[int, int], minutes: int, look: str = "", frames: int = FRAMES) -> None:
    """A look is timed in this thread's CPU time, so that looks can be compared on a busy machine."""
    timer = time.thread_time if look else time.perf_counter
    with scratch_folder() as home:
        clock = SteppedClock()
        program = new_program(home, size, clock)
        program.preferences.change(**LOOKS.get(look, {}))
        chart = dense_chart(minutes * 60 * 30, 30)
        way, track = Way(script=autoplay(chart)), load_track(chart, home / "a.note", home)
        game = GameScreen(program.app, program.sound, program.lanes, program.profile, program, way, track)
        program.app.push(game)
        game.jump(chart.end_ms - 45_000)  # late in the chart, where any cost that grows would show
        seconds = []
        for _ in range(frames + 3):
            clock.wall_s += 1.001 / program.app.frame_cap
            started_s = timer()
            program.app.step()
            seconds.append(timer() - started_s)
        assert game.run.judge.tier == 5
        report(f"{size[1]}p, {len(chart.notes):,} notes" + (f", {look}, CPU" if look else ""), seconds[3:])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=int, metavar="HEIGHT", help="time one case, in a window this high")
    parser.add_argument("--look", choices=LOOKS, default="", help="the look of that case")
    parser.add_argument("--frames", type=int, default=FRAMES, help="of each case, up to 5,000")
    parser.add_argument("--window", action="store_true", help="present the frames in a real window")
    options = parser.parse_args()
    if options.window:
        del os.environ["SDL_VIDEODRIVER"]
    if options.only:
        measure((options.only * 16 // 9, options.only), 2, options.look, options.frames)
        return
    for size in ((1280, 720), (1920, 1080)):
        for minutes in (2, 20):
            measure(size, minutes, frames=options.frames)
    for look in LOOKS:
        measure((1920, 1080), 2, look, options.frames)


if __name__ == "__main__":
    main()
