"""What the benchmarks share: a program on the dummy drivers, made-up charts, and reporting."""

import math
import random
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from take0.app.navigator import Program
from take0.audio.output import Output
from take0.chart import Chart, Grid, Note
from take0.store.paths import Paths
from take0.ui.app import App, tune_interpreter
from take0.ui.render.window import Window

SHARED_DATA = Path(__file__).parents[3] / "shared" / "data"


class SteppedClock:
    def __init__(self) -> None:
        self.wall_s = 0.0

    def __call__(self) -> float:
        return self.wall_s


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def new_program(
    home: Path, size: tuple[int, int] = (1280, 720), clock: SteppedClock | None = None
) -> Program:
    """With a `clock` it runs silently on that; without, in real time on the dummy sound device."""
    app = App(Window("benchmark", size), clock) if clock else App(Window("benchmark", size))
    app.stall_s = math.inf  # a long frame is measured, not paused for
    tune_interpreter()
    output = Output(1024, now=app.now)
    if clock is None:
        output.open()
    return Program(app, output, Paths.under(home))


def dense_chart(count: int, per_second: float, keys: int = 8, seed: int = 0) -> Chart:
    """One note in six is a hold."""
    chance = random.Random(seed)
    ends_ms, notes = [-1] * keys, []
    for index in range(count):
        time_ms = 1000 + round(index * 1000 / per_second)
        lane = chance.choice([lane for lane in range(keys) if ends_ms[lane] < time_ms])
        ends_ms[lane] = time_ms + (round(9000 / per_second) if index % 6 == 0 else 0)
        notes.append(Note(time_ms, lane, ends_ms[lane]))
    return Chart(keys, tuple(notes), Grid.steady(180))


def report(label: str, seconds: Sequence[float]) -> None:
    median, p99, worst = np.percentile(seconds, [50, 99, 100]) * 1000
    print(f"{label:<46} median {median:6.2f} ms   p99 {p99:6.2f} ms   max {worst:6.2f} ms")


def peak_memory_mb() -> float:
    import resource  # not on Windows

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
