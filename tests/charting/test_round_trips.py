"""A set is exported in each format and imported again."""

from dataclasses import replace

import pytest
from PIL import Image

from take0.chart import Chart, ChartInfo, Grid, Note, Tempo, load, save
from take0.chart.grid import round_ms
from take0.chart.scroll import Scroll, SpeedChange
from take0.cli import make
from take0.store.library.converting import convert
from take0.store.library.locate import Locator
from tests.builders import write_clicks

GRID = Grid((Tempo(250, 120), Tempo(4250, 150, 3)))
LEVELS = [(4, "Easy"), (4, "밤: #1; a//b"), (7, "Easy"), (5, ""), (6, "Normal"), (8, "4K Hard")]
TITLE = "No: a\\b; #2 // 밤"


def write_set(folder, levels=LEVELS, **fields):
    write_clicks(folder / "a.mp3", [500], 1000, format="MP3")
    Image.new("RGB", (16, 16)).save(folder / "a.png")
    info = ChartInfo(
        title=TITLE, artist="null", author="Me", song_file="a.mp3", art_file="a.png", preview_ms=700
    )
    charts = []
    for index, (keys, name) in enumerate(levels):
        times_ms = [round_ms(line.time_ms) for line in GRID.lines(0, 8000, index % 4 + 1)]
        notes = [Note(ms, step % keys, ms) for step, ms in enumerate(times_ms)] + [Note(8250, 0, 9050)]
        charts.append(Chart(keys, tuple(notes), GRID, replace(info, difficulty_name=name), **fields))
        save(charts[-1], folder / f"{index}.note")
    return charts


def export(folder, target, *flags):
    return make.main(["export", str(folder), "-o", str(target), *flags])


def imported(tmp_path):
    return {each.path: load(each.path) for each in convert([tmp_path / "out"], tmp_path / "back").converted}


@pytest.mark.parametrize("suffix", [".zip", ".osz", ".qp", ".qua", ".smzip", ".sm"])
def test_a_set_comes_back_whole(tmp_path, suffix):
    charts = write_set(tmp_path / "set")
    for _ in range(2):  # the second replaces the first
        assert export(tmp_path / "set", tmp_path / "out" / f"x{suffix}") == 0
    assert len(list((tmp_path / "out").iterdir())) == {".qua": 8, ".sm": 3}.get(suffix, 1)
    back = imported(tmp_path)
    assert {(c.keys, c.info.difficulty_name, c.notes) for c in back.values()} == {
        (c.keys, c.info.difficulty_name, c.notes) for c in charts
    }
    for path, chart in back.items():
        info = chart.info
        assert (info.title, info.artist, info.author, info.preview_ms) == (TITLE, "null", "Me", 700)
        assert chart.grid.bars(0, 9000) == pytest.approx(GRID.bars(0, 9000), abs=0.01)
        assert [tempo.bpm for tempo in chart.grid.tempos] == [120, 150]
        assert Locator().song(path, info).read_bytes() == (tmp_path / "set" / "a.mp3").read_bytes()
        assert Locator().art(path, info)


def test_quaver_keeps_stops_and_reversals_and_an_sm_says_that_it_cannot(tmp_path, capsys):
    scroll = Scroll(
        tuple(SpeedChange(*pair) for pair in [(-60000, 0.5), (1000, 0), (1500.25, -2), (2000, 1)])
    )
    write_set(tmp_path / "set", LEVELS[:1], scroll=scroll)
    assert export(tmp_path / "set", tmp_path / "out" / "x.qp") == 0
    assert [chart.scroll for chart in imported(tmp_path).values()] == [scroll]
    assert export(tmp_path / "set", tmp_path / "x.sm") == 0
    assert "no scroll effects" in capsys.readouterr().err


def test_files_that_we_did_not_write_are_kept(tmp_path):
    write_set(tmp_path / "set", LEVELS[:3])
    theirs = [tmp_path / name for name in ("x.mp3", "x.png", "x [7K Easy].qua", "x.sm")]
    for path in theirs:
        path.write_text("mine")
    assert export(tmp_path / "set", tmp_path / "x.sm") == 1
    assert export(tmp_path / "set", tmp_path / "x.qua") == 0
    assert {path.read_text() for path in theirs} == {"mine"}
    assert len(list(tmp_path.glob("*.qua"))) == 4


def test_an_sm_of_two_songs_is_refused_and_leaves_nothing(tmp_path, capsys):
    for name in "ab":
        write_set(tmp_path / "sets" / name, LEVELS[:1])
    assert export(tmp_path / "sets", tmp_path / "x.sm") == 1
    assert ".smzip" in capsys.readouterr().err
    assert not list(tmp_path.glob("x*"))
