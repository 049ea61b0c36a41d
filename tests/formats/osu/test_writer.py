"""A chart written as a .osu and read again."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from take0.chart import Chart, Grid, Tempo, load
from take0.formats.foreign import repaired
from take0.formats.osu import beatmap, writer
from take0.store.library.converting import convert
from tests.builders import SHARED_DATA, chart_of, needs_shared_data, tap


def again(chart, shift_ms=20):
    return repaired(*beatmap.read(writer.write(chart, "x", -shift_ms)), shift_ms)[0]


def bpms(chart):
    return [round(chart.grid.tempo_at(ms).bpm, 6) for note in chart.notes for ms in (note[0], note[2])]


@st.composite
def charts_with_notes_beside_each_tempo(draw):
    starts_ms = st.one_of(st.integers(2, 3000), st.floats(2, 3000).map(lambda ms: round(ms, 4)))
    bpm = st.one_of(st.just(0.001), st.integers(1, 99_999), st.floats(20, 500).map(lambda x: round(x, 3)))
    tempos = [
        Tempo(ms, draw(bpm), draw(st.integers(1, 7)), draw(st.integers(0, 335)) / 48)
        for ms in sorted(draw(st.sets(starts_ms, min_size=1, max_size=8)))
    ]
    times_ms = {int(tempo.time_ms) + step for tempo in tempos for step in (-1, 0, 1, 200)}
    return Chart(4, tuple(map(tap, sorted(times_ms))), Grid(tuple(tempos)))


@given(charts_with_notes_beside_each_tempo(), st.sampled_from([0, 20]))
@example(Chart(4, (tap(1), tap(900)), Grid((Tempo(2.5, 0.001), Tempo(6, 120)))), 0)
def test_each_note_stays_under_its_bpm(chart, shift_ms):
    read = again(chart, shift_ms)
    assert (read.notes, bpms(read)) == (chart.notes, bpms(chart))


@needs_shared_data
def test_every_shared_chart_exported_and_imported_again_has_each_note_under_the_same_bpm(tmp_path):
    report = convert([SHARED_DATA / "imports"], tmp_path)
    assert len(report.converted) > 50
    for converted in report.converted:
        chart = load(converted.path)
        read = again(chart)
        assert (read.notes, bpms(read)) == (chart.notes, bpms(chart)), converted.name


def test_a_tempo_inside_a_bar_draws_no_bar_line_and_the_next_bar_is_ours():
    chart = Chart(4, (tap(0),), Grid((Tempo(0, 120), Tempo(750, 60, 4, 1.5))))
    section = writer.write(chart, "x", 0).partition("[TimingPoints]")[2].partition("[")[0]
    points = [[float(field) for field in line.split(",")] for line in section.split()]
    assert [(point[0], point[1], point[7]) for point in points if point[6]] == [
        (0, 500, 0),
        (750, 1000, 8),
        (1250, 1000, 8),
        (3250, 1000, 0),
    ]


@pytest.mark.parametrize(
    ("info", "title", "artist"),
    [
        ({"title": "Café", "artist": "Ёж"}, "Cafe", "Ezh"),
        ({"title": "夜", "title_romanized": "Yoru", "artist": "A"}, "Yoru", "A"),
        ({"title": "夜", "title_romanized": "Yōru", "artist": "\ue000"}, "Yoru", "Unknown"),
    ],
)
def test_names_are_ascii_and_the_real_ones_are_in_the_unicode_fields(info, title, artist):
    lines = writer.write(chart_of(tap(0), **info), "4K Éasy", 0).splitlines()
    assert {f"Title:{title}", f"Artist:{artist}", "Version:4K Easy"} <= set(lines)
    assert {f"TitleUnicode:{info['title']}", f"ArtistUnicode:{info['artist']}"} <= set(lines)
