"""A song that has lost sound says so wherever it is used."""

import json

import pytest
import soundfile

from take0.chart import load
from take0.cli import make
from tests.builders import chart_of, tap, write_clicks
from tests.windowed import song_folder

WARNING = "the song is damaged: it is cut short at 0:12, with 8.0 s of sound missing"
SIMFILE = "#MUSIC:a.wav;#BPMS:0=120;#OFFSET:-1;#NOTES:dance-single::Easy:1::1000\n0100\n0010\n0001;"


@pytest.fixture
def song(tmp_path):
    path = write_clicks(tmp_path / "a.wav", range(200, 20_000, 400), 20_010)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    return path


def converted(tmp_path, capsys):
    (tmp_path / "a.sm").write_text(SIMFILE)
    assert make.main(["convert", str(tmp_path / "a.sm"), "-o", str(tmp_path / "out"), "--json"]) == 0
    return json.loads(capsys.readouterr().out)["converted"][0]


def test_tempo_and_draft_warn(song, tmp_path, capsys):
    for words in (["tempo", str(song)], ["draft", str(song), "-o", str(tmp_path / "a.note")]):
        assert make.main(words) == 0
        assert capsys.readouterr().err == f"{song}: {WARNING}.\n"


def test_import_warns(song, tmp_path, capsys):
    assert converted(tmp_path, capsys)["warnings"] == [WARNING]
    song.write_bytes(b"<html>Not found</html>")
    assert "its song can't be played" in converted(tmp_path, capsys)["warnings"][0]


def test_an_mp3_is_shifted_under_any_name(tmp_path, capsys):
    write_clicks(tmp_path / "a.mp3", bitrate_mode="VARIABLE").rename(tmp_path / "a.wav")
    assert load(converted(tmp_path, capsys)["path"]).notes[0].time_ms == 975


def test_opposite_phase_is_heard(tmp_path):
    samples, rate = soundfile.read(path := write_clicks(tmp_path / "a.wav", range(200, 12_000, 400), 12_000))
    soundfile.write(path, samples * [1, -1], rate)
    assert make.main(["draft", str(path), "-o", str(tmp_path / "a.note")]) == 0
    assert load(tmp_path / "a.note").bpm == 150


@pytest.mark.parametrize("use", ["set up", "draft", "edit", "play"])
def test_the_windows_warn(driver, studio, song, tmp_path, use):
    chart = song_folder(tmp_path / "A - B", chart_of(tap(500)), 1000)
    for path in (tmp_path / "A - B").glob("song.*"):
        path.write_bytes(song.read_bytes())
    if use in ("draft", "play"):
        driver.app.push(driver.program.select_screen())
    driver.drop(song if use in ("set up", "draft") else chart)
    if use == "play":
        driver.program.library.wait()
        driver.wait()
        driver.press("enter")
    assert any(WARNING in text for text in driver.app.toasts.texts)
