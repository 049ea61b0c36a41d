"""Small charts, inputs and songs for tests."""

from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import strategies as st

from take0.chart import Chart, ChartInfo, Grid, Note, Tempo
from take0.rules import Input

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"
NO_SHARED_DATA = "../shared/data is absent"
needs_shared_data = pytest.mark.skipif(not SHARED_DATA.is_dir(), reason=NO_SHARED_DATA)


def tap(time_ms, lane=0):
    return Note(time_ms, lane, time_ms)


def hold(time_ms, end_ms, lane=0):
    return Note(time_ms, lane, end_ms)


def chart_of(*notes, keys=4, bpm=120, **info):
    return Chart(keys, tuple(sorted(notes)), Grid.steady(bpm), ChartInfo(**info))


def down(time_ms, lane=0):
    return Input(time_ms, "down", lane)


def up(time_ms, lane=0):
    return Input(time_ms, "up", lane)


def write_clicks(path, clicks_ms=(), length_ms=2000, rate=44100, channels=2, **options):
    samples = np.zeros((length_ms * rate // 1000, channels), np.float32)
    for click_ms in clicks_ms:
        start = round(click_ms * rate / 1000)
        samples[start : start + 200] = 0.8 * np.sign(np.cos(np.arange(200) * 0.2))[:, None]
    path.parent.mkdir(parents=True, exist_ok=True)
    with soundfile.SoundFile(path, "w", rate, channels, **options) as file:
        for start in range(0, len(samples), 8192):
            file.write(samples[start : start + 8192])
    return path


def clicks_in(samples, rate=44100):
    """The times in ms at which clicks start."""
    loud = np.flatnonzero(np.abs(samples[:, 0]) > 0.4 * np.abs(samples).max())
    return list(loud[np.diff(loud, prepend=-rate) > rate // 10] * 1000 / rate)


@st.composite
def grids(draw):
    bpms = st.one_of(st.integers(30, 400), st.floats(0.5, 3000))
    starts_ms = sorted(draw(st.sets(st.integers(-2000, 20000), min_size=1, max_size=3)))
    return Grid(tuple(Tempo(start_ms + 0.25, draw(bpms), draw(st.integers(1, 7))) for start_ms in starts_ms))


@st.composite
def charts(draw):
    """Long enough to reach fever, with notes as close as 1 ms."""
    keys = draw(st.integers(4, 8))
    random = draw(st.randoms(use_true_random=True))
    longest_gap_ms = draw(st.sampled_from([2, 120, 600, 4000]))
    ends_ms, notes = [-1] * keys, []
    for _ in range(draw(st.sampled_from([1, 3, 20, 150]))):
        lane = random.randrange(keys)
        time_ms = ends_ms[lane] + random.choice([1, random.randint(1, longest_gap_ms)])
        ends_ms[lane] = time_ms + random.choice([0, 0, 0, 1, 100, random.randint(1, 1500)])
        notes.append(Note(time_ms, lane, ends_ms[lane]))
    return Chart(keys, tuple(sorted(notes)), draw(grids()))


@st.composite
def played_charts(draw):
    """A chart with a sloppy player's inputs."""
    chart = draw(charts())
    random = draw(st.randoms(use_true_random=True))
    spread_ms = draw(st.sampled_from([10, 80, 300]))
    inputs = []
    for note in chart.notes:
        if random.random() < 0.95:
            inputs.append(down(note.time_ms + random.randint(-spread_ms, spread_ms), note.lane))
            inputs.append(
                up(max(inputs[-1].time_ms, note.end_ms + random.randint(-spread_ms, 50)), note.lane)
            )
        if random.random() < 0.3:
            inputs.append(Input(note.time_ms, "fever"))
    return chart, tuple(sorted(inputs, key=lambda event: event.time_ms))
