"""A tempo that moves, and two close readings, from the estimate to the chart."""

from dataclasses import replace

import pytest

from take0.analysis.tempo.finder import Alternative, TempoEstimate, TempoListener
from take0.chart import Grid, Tempo, load
from take0.charting.tempo_map import shifted
from take0.cli import make
from take0.files.disk import md5_of
from take0.screens.make.drafts.readings import ReadingsDialog
from tests.builders import write_clicks

STEPS = Grid((Tempo(200, 120), Tempo(6200, 150)))
DOUBLE = Alternative("double", 300, 200, Grid((Tempo(200, 240), Tempo(6200, 300))))
HEARD = TempoEstimate(150, 200, 200, 0.9, (DOUBLE,), grid=STEPS)


@pytest.fixture
def song(tmp_path, monkeypatch):
    monkeypatch.setattr(TempoListener, "estimate", lambda *_: HEARD)
    return write_clicks(tmp_path / "a.wav", [round(line.time_ms) for line in STEPS.lines(0, 13_000)], 14_000)


def set_up(driver, song):
    driver.drop(song)
    if job := driver.top.detector._job:
        job.wait()
    driver.wait()


def test_the_map_is_tuned_whole_and_remembered(driver, studio, song):
    set_up(driver, song)
    driver.press("]", "ctrl+e")
    assert driver.top.work.chart.grid == shifted(STEPS, 5)
    driver.press("escape")
    set_up(driver, song)
    assert (driver.top.setup.grid, driver.top.setup.tempo_source) == (shifted(STEPS, 5), "remembered")


def test_a_typed_bpm_makes_the_song_steady(driver, studio, song):
    set_up(driver, song)
    driver.press("b")
    driver.type("130")
    driver.press("enter")
    assert driver.top.setup.grid == Grid.steady(130, 200)


def test_the_first_beat_moves_the_whole_map_wherever_the_cursor_is(driver, studio, song):
    set_up(driver, song)
    driver.press("ctrl+e")
    driver.top.cursor.go_to(8000)
    driver.press("t", "]", "ctrl+enter")
    assert driver.top.work.chart.grid.tempos == (Tempo(205, 120), Tempo(6205, 150))


def test_the_command_drafts_on_the_map(song, tmp_path, capsys):
    assert make.main(["draft", str(song), "-o", str(tmp_path / "a.note")]) == 0
    chart = load(tmp_path / "a.note")
    assert chart.grid == STEPS
    assert all(abs(STEPS.snap(note.time_ms, 12) - note.time_ms) <= 1 for note in chart.notes)
    assert "120–150 BPM" in capsys.readouterr().out
    make.main(["draft", str(song), "--beat-ms", "710", "-o", str(tmp_path / "a.note")])
    assert load(tmp_path / "a.note").grid.bars(0, 7000) == pytest.approx([710, 2710, 4710, 6610])


def test_both_readings_are_heard_and_one_key_picks(driver, song, monkeypatch):
    monkeypatch.setattr(TempoListener, "estimate", lambda *_: replace(HEARD, rival=DOUBLE))
    driver.app.push(driver.program.select_screen())
    driver.drop(song)
    dialog = driver.top
    assert isinstance(dialog, ReadingsDialog)

    def clicks_ms():
        return [round(time_ms) for time_ms, _ in dialog.tuner.transport.clicks(0, 1000)]

    assert clicks_ms() == [200, 700]
    driver.wait(5500, 100)
    assert clicks_ms() == [200, 450, 700, 950]
    driver.press("2", "enter")
    assert not dialog.tuner.transport.playing
    assert driver.top.track.chart.grid == DOUBLE.grid == driver.program.profile.tempos.get(md5_of(song))
