"""The work of one frame of the crypt, while the bot plays. Compare it with `frames`, which times the lanes."""

import gc
import time

from take0.crypt.bots import autoplay
from take0.crypt.run import run_for
from take0.cryptview.options import Options
from take0.cryptview.view import CryptView
from tools.bench.harness import SteppedClock, new_program, report, scratch_folder

SEED, FLOORS = 1, 4


def measure(size: tuple[int, int]) -> None:
    """In this thread's CPU time, so that it can be compared on a busy machine."""
    replay = autoplay(SEED, FLOORS)
    with scratch_folder() as home:
        app = new_program(home, size, SteppedClock()).app
        canvas, run, view = app.canvas, run_for(replay), CryptView(Options())
        started_s = time.thread_time()
        view.prepare(canvas, run)
        print(f"{size[1]}p, making the pictures: {(time.thread_time() - started_s) * 1000:.0f} ms")
        gc.disable()  # as it is during a song
        presses, time_ms, seconds = list(reversed(replay.presses)), 0.0, []
        while presses:
            time_ms += 1000 / app.frame_cap
            started_s = time.thread_time()
            while presses and presses[-1].time_ms <= time_ms:
                run.press(presses.pop())
            run.advance(int(time_ms))
            view.draw(canvas, run, time_ms)
            app.window.present(canvas)
            canvas.fresh = False
            seconds.append(time.thread_time() - started_s)
        report(f"{size[1]}p, floors 1 to {run.world.floor.number}, CPU", seconds[1:])


if __name__ == "__main__":
    for size in ((1280, 720), (1920, 1080)):
        measure(size)
