"""Ways in which work could be lost."""

import os
import threading

import pygame
import pytest

from take0.chart import load, save
from take0.cli.make import main
from take0.files.disk import write_atomically
from take0.store import versions
from tests.builders import chart_of, tap, write_clicks


def crash_and_recover(driver, studio, editor):
    editor.work.journal.close(keep=True)
    driver.app.pop()
    studio.offer_recovery()
    driver.press("enter")


@pytest.mark.parametrize("begin", [("r", "enter"), ("enter",)])
def test_playing_on_after_a_take_or_a_test_edits_nothing(driver, editor, begin):
    chart = editor.work.chart
    driver.press(*begin)
    while driver.top is not editor:
        driver.wait(250, 250)
    for key in "dkdkd":
        driver.press(key)
        driver.wait(300, 250)
    assert (driver.top, editor.work.chart) == (editor, chart)
    driver.wait(1000, 250)
    driver.press("k")
    assert driver.top.title == "Key mode"


def test_closing_the_window_in_a_take_keeps_it(driver, editor):
    driver.press("r", "enter")
    driver.wait_until(750)
    driver.key("k", True)
    driver.post(pygame.QUIT)
    driver.press("enter")
    assert tap(750, 3) in load(editor.work.files.chart).notes


def test_staying_after_closing_the_window_in_a_test_returns_to_the_editor(driver, editor):
    driver.press("2", "enter")
    driver.post(pygame.QUIT)
    driver.press("escape")
    assert driver.top is editor


def test_leaving_tempo_and_details_offers_to_apply_them(driver, editor):
    driver.press("t", "escape")
    assert driver.top is editor
    driver.press("t", ".", "escape", "enter", "t")
    assert (driver.top, editor.work.chart.bpm) == (editor, 240)
    driver.press("ctrl+s", "t", ".")
    driver.post(pygame.QUIT)
    driver.press("enter", "t")
    driver.post(pygame.QUIT)
    driver.press("enter")
    assert (driver.app.screens, load(editor.work.files.chart).bpm) == ([], 480)


def test_a_slow_save_outlasts_escape_and_closing_the_window(driver, editor, monkeypatch):
    disk = threading.Event()
    monkeypatch.setattr("take0.ui.widgets.jobs._QUIET_S", 0)
    monkeypatch.setattr(versions, "write_atomically", lambda *given: disk.wait() and write_atomically(*given))
    driver.press("2")
    driver.key("ctrl+s", True)
    driver.key("escape", True)
    driver.post(pygame.QUIT)
    disk.set()
    driver.wait()
    assert (driver.app.screens, len(load(editor.work.files.chart).notes)) == ([], 3)


def test_saving_twice_asks_nothing(driver, editor):
    driver.press("2", "ctrl+s", "3", "ctrl+s")
    assert (driver.top, len(load(editor.work.files.chart).notes)) == (editor, 4)


def test_trying_again_goes_to_the_same_place(driver, editor, tmp_path):
    (tmp_path / "blocked").touch()
    editor.saver().save_as(path := tmp_path / "blocked/a.note")
    driver.wait()
    (tmp_path / "blocked").unlink()
    driver.press("enter")
    assert load(path).notes == editor.work.chart.notes


def test_a_new_chart_with_a_target_is_saved_there(driver, studio, tmp_path):
    driver.drop(write_clicks(tmp_path / "a.wav"))
    driver.press("ctrl+e", "1")
    driver.top.work.target = tmp_path / "out.note"
    driver.post(pygame.QUIT)
    driver.press("enter")
    assert len(load(tmp_path / "out.note").notes) == 1


def test_record_will_not_write_over_the_song(tmp_path, capsys):
    song = str(write_clicks(tmp_path / "a.wav"))
    assert main(["record", song, "--bpm", "120", "-o", song]) == 1
    assert "isn't a readable .note file" in capsys.readouterr().err


def test_recovered_work_asks_before_replacing_a_newer_chart(driver, studio, editor):
    driver.press("2")
    os.utime(editor.work.journal.path, (1e9, 1e9))
    save(chart_of(tap(7)), editor.work.files.chart)
    crash_and_recover(driver, studio, editor)
    driver.press("ctrl+s")
    assert driver.top.title == "Overwrite?"


def test_a_new_cover_alone_is_recovered(driver, studio, editor, tmp_path):
    pygame.image.save(pygame.Surface((8, 8)), tmp_path / "cover.png")
    driver.drop(tmp_path / "cover.png")
    crash_and_recover(driver, studio, editor)
    assert driver.top.work.files.art == tmp_path / "cover.png"
