"""Seeded damage to the files and values that the game keeps for itself. Those that open are then used."""

import json
from contextlib import closing

import pytest

from take0.charting.sets.files import chart_bytes, read_chart
from take0.crypt.run import judged
from take0.files.disk import write_atomically
from take0.files.errors import Take0Error
from take0.screens.make.home import HomeScreen
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup
from take0.store.profile.records import salvage
from take0.store.profile.table import SET_MARK, MarkRow
from take0.store.settings.model import Settings
from take0.ways.free import FreePlay
from tests.board.people import crawled
from tests.fuzzing import FIXTURES, fuzz
from tests.online.stand_in import eventually


def show(driver, screen, *keys):
    driver.app.push(screen)
    driver.wait()
    driver.press(*keys)
    while screen in driver.app.screens:
        driver.app.pop()


def store(profile, kind, key, data):
    profile.file.write((SET_MARK, MarkRow(kind, key, data.decode(errors="replace"), "2026-01-01")))
    profile._forget()


def assert_has_lines(grid):
    assert all(0 <= line.time_ms <= 4000 for line in grid.lines(1, 3999, 4))
    assert grid.step(1000, 4, 1) > 1000 > grid.step(1000, 4, -1)
    assert 0 <= grid.beat_phase(1000) <= 1


def test_timing_files(tmp_path):
    path = tmp_path / "4key.timing"

    def check(data):
        path.write_bytes(data)
        chart = read_chart(path)
        assert_has_lines(chart.grid)
        path.write_bytes(chart_bytes(chart))
        assert read_chart(path).grid == chart.grid

    fuzz((FIXTURES / "v1" / "4key.timing").read_bytes(), check, 100)


def test_remembered_tempo_maps(home):
    with closing(Profile(Paths.under(home), pytest.fail)) as profile:

        def check(data):
            store(profile, "tempo", "song", data)
            if not (grid := profile.tempos.get("song")):
                raise Take0Error("it counts as absent")
            assert_has_lines(grid)

        fuzz((FIXTURES / "v2" / "tempo.json").read_bytes(), check, 100)


def test_the_scores_file(tmp_path):
    path = tmp_path / "scores.sqlite3"

    def check(data):
        path.write_bytes(data)
        if not salvage(path).runs:
            raise Take0Error("no run was found")

    fuzz((FIXTURES / "v1" / "scores.sqlite3").read_bytes(), check, 50)


def test_ratings(driver):
    program = driver.program
    merge_backup(FIXTURES / "v1" / "backup.json", program.profile, Settings())
    [run] = program.profile.runs.all()

    def check(data):
        store(program.profile, "worth", run.id, data)
        driver.app.push(screen := program.profile_screen())
        eventually(lambda: screen.study.career, driver.wait)
        driver.press("down", "right")
        driver.app.pop()

    fuzz((FIXTURES / "v1" / "worth.json").read_bytes(), check, 10)


def test_crypt_records(driver):
    program = driver.program
    program.preferences.change(calibration_asked=True)
    program.profile.crypt.keep(crawled(), "Rain\nfile\n0\nrain.ogg")
    [row] = program.profile.mark_rows()

    def check(data):
        for kind in ("crypt_run", "crypt_left"):
            store(program.profile, kind, "run", data)
        program.open_shelf()
        driver.wait()
        driver.top._show_bests()
        driver.press("down", "escape", "escape")
        for stored in program.profile.crypt.bests():
            judged(stored.replay())

    fuzz(row.value, check, 10)


def test_song_selects_place(driver):
    program = driver.program
    driver.app.push(program.select_screen())
    eventually(lambda: program.library.songs and not program.library.scanning, driver.wait)
    sample = json.loads((FIXTURES / "v1" / "select.json").read_bytes()) | {
        "shelf": "All songs",
        "level_from": 1,
    }

    def check(data):
        write_atomically(program.paths.data / "select.json", data)
        show(driver, program._new_select(FreePlay()), "down")

    fuzz(json.dumps(sample), check, 15)


def test_recent_songs(driver, monkeypatch):
    monkeypatch.chdir(FIXTURES / "v1")
    sample = (FIXTURES / "v1" / "recent.json").read_text().replace("songs/A - B/notedata/4key-Hard", "chart")
    (data_folder := driver.program.paths.data).mkdir(parents=True, exist_ok=True)

    def check(data):
        (data_folder / "recent.json").write_bytes(data)
        show(driver, home := HomeScreen(driver.program.studio))
        if not home.recent:
            raise Take0Error("no song is listed")

    fuzz(sample, check, 40)
