import json
import random
from dataclasses import replace

import pygame

from take0.chart import Tempo, load, save
from take0.files.disk import md5_of
from take0.screens.make.editor.screen import EditorScreen
from take0.screens.play.trial import TrialScreen
from take0.ways.free import FreePlay
from tests.builders import SHARED_DATA, chart_of, hold, needs_shared_data, tap, write_clicks


def place(editor, lane, time_ms):
    return 460 + 120 * lane + 30, editor.timeline.y_of(time_ms)


def drag(driver, *points):
    driver.mouse(pygame.MOUSEBUTTONDOWN, *points[0])
    for point in points[1:]:
        driver.mouse(pygame.MOUSEMOTION, *point)
    driver.mouse(pygame.MOUSEBUTTONUP, *points[-1])
    driver.wait()


def perform(driver, notes, jitter_ms):
    noise = random.Random(4)
    events = [(note.time_ms, note.lane, True) for note in notes]
    events += [(note.end_ms if note.is_hold else note.time_ms + 100, note.lane, False) for note in notes]
    for time_ms, lane, down in sorted(
        (ms + noise.randint(-jitter_ms, jitter_ms), *rest) for ms, *rest in events
    ):
        driver.wait_until(time_ms)
        driver.key("dfjk"[lane], down)


def test_record_edit_save_and_play_to_sss(driver, studio, tmp_path):
    song = write_clicks(tmp_path / "Us - Ours (120 BPM).wav", length_ms=7000)
    studio.open_song(song, lambda recording, setup: studio.record(recording, replace(setup, keys=4)))
    driver.wait(60)
    played = [*(tap(500 + 250 * n, n % 4) for n in range(16)), hold(5000, 6000, 2)]
    perform(driver, played, 40)
    driver.wait(2000, 250)
    assert driver.top.work.chart.notes == tuple(played)
    driver.press("1", "4", "ctrl+s")
    driver.program.library.scan([])
    driver.program.library.wait()
    [entry] = next(song for song in driver.program.library.songs if song.artist == "Us").charts
    chart = load(entry.path)
    assert chart.notes == (tap(500, 3), *played[1:])
    assert (chart.info.song_hash, chart.modified) == (md5_of(entry.song_path), False)
    driver.program.play(FreePlay(path=entry.path))
    driver.wait(60)
    perform(driver, chart.notes, 30)
    driver.wait(3000, 250)
    assert driver.top.result.rank(counts_breaks=True) == "SSS"


def test_each_mouse_gesture_is_one_step(driver, editor):
    document = editor.work.document
    drag(driver, place(editor, 2, 760), place(editor, 2, 900), place(editor, 2, 1240))
    drag(driver, place(editor, 0, 500), place(editor, 1, 600), place(editor, 3, 760))
    drag(driver, place(editor, 1, 1500), place(editor, 1, 2010))
    assert document.chart.notes == (hold(750, 1250, 2), tap(750, 3), hold(1000, 2000, 1))
    driver.click(*place(editor, 3, 750), button=3)
    assert [step.label for step in document.done] == ["Add", "Move", "Resize", "Delete"]


def test_the_keyboard_alone_edits(driver, editor):
    driver.key("3", True)
    driver.press("up", "up", "up")
    driver.key("3", False)
    driver.press("w", "d", "shift+s")
    assert editor.work.document.selection == {hold(625, 875, 3)}
    driver.press("ctrl+a", "ctrl+c", "pageup", "ctrl+v", "m", "shift+.")
    assert editor.work.chart.notes[3:] == (tap(2010, 3), hold(2135, 2385), hold(2510, 3010, 2))
    driver.press(*["ctrl+z"] * 7)
    assert not editor.work.document.unsaved


def test_a_punch_in_on_the_selected_range_slowed_down(driver, editor):
    driver.press("shift+up", "shift+up", "r", "down", "down", *["left"] * 10, "enter")
    assert driver.top.transport.rate == 0.5
    driver.wait(60)
    driver.wait((625 - driver.top.transport.time_ms(driver.wall_s)) * 2, 250)
    driver.press("k")
    driver.wait(2000, 250)
    assert editor.work.chart.notes == (tap(625, 3), hold(1000, 1500, 1))


def test_tempo_changes_and_key_mode_keep_the_times(driver, editor):
    driver.press("pageup", "shift+t", ".", "ctrl+enter", "k", "7", "ctrl+s")
    chart = load(editor.work.files.chart)
    assert (editor.work.files.chart.name, chart.keys) == ("7key.note", 7)
    assert chart.grid.tempos == (Tempo(0, 120), Tempo(2000, 240))
    assert [(note.time_ms, note.end_ms) for note in chart.notes] == [(500, 500), (1000, 1500)]


def test_test_play_comes_back(driver, editor):
    driver.press("up", "enter")
    assert isinstance(driver.top, TrialScreen)
    assert len(driver.top.track.chart.notes) == 1
    driver.wait(6000, 250)
    assert driver.top is editor


def test_leaving_with_unsaved_work_asks(driver, editor):
    driver.press("2")
    driver.post(pygame.QUIT)
    driver.press("escape")
    assert driver.top is editor
    driver.post(pygame.QUIT)
    driver.press("enter")
    assert not driver.app.screens
    assert len(load(editor.work.files.chart).notes) == 3


def test_another_chart_is_not_overwritten_unasked(driver, editor):
    path = editor.work.files.chart
    save(chart_of(tap(7)), path)
    driver.press("2", "ctrl+s")
    assert driver.top.title == "Overwrite?"
    driver.press("enter")
    assert (load(path).notes, editor.work.files.chart.name) == ((tap(7),), "4key (2).note")


def test_a_failed_save_keeps_the_work_open(driver, editor):
    folder = editor.work.files.chart.parent
    editor.work.files.chart.unlink()
    folder.rmdir()
    folder.touch()
    driver.press("2", "ctrl+s")
    assert "4key.note: can't be written" in driver.top.message
    driver.press("escape")
    assert driver.top is editor
    assert editor.work.document.unsaved


def test_the_next_start_offers_crashed_work_back(driver, studio, editor):
    driver.press("2")
    editor.work.journal.close(keep=True)
    driver.app.pop()
    studio.offer_recovery()
    driver.press("enter")
    assert isinstance(driver.top, EditorScreen)
    assert driver.top.work.chart == editor.work.chart


@needs_shared_data
def test_a_flash_chart_saved_without_edits_keeps_its_ticks(driver, studio, tmp_path):
    original = (SHARED_DATA / "take0/ssfwl-6key.note").read_bytes()
    (tmp_path / "a.note").write_bytes(original)
    driver.drop(tmp_path / "a.note")
    driver.press("ctrl+s")
    saved = json.loads((tmp_path / "a.note").read_bytes())
    assert "NOTE_HASH" in saved
    assert saved.items() >= json.loads(original).items()


def test_a_stall_stops_playback_where_it_began(driver, editor):
    editor.cursor.go_to(0)
    driver.press("space")
    driver.wait(460)
    driver.stall(3000)
    assert (editor.cursor.playing, editor.cursor.time_ms) == (False, 500)


def test_a_stall_pauses_a_take_and_records_none_of_its_keys(driver, studio, tmp_path):
    song = write_clicks(tmp_path / "Us - Ours (120 BPM).wav", length_ms=4000)
    studio.open_song(song, lambda recording, setup: studio.record(recording, replace(setup, keys=4)))
    driver.wait(60)
    perform(driver, [tap(500)], 0)
    driver.stall(9000, "f", "j")
    driver.wait(1000)
    driver.press("escape")
    assert driver.top.countdown == 3
    perform(driver, [tap(1000, 1)], 0)
    driver.press("enter")
    assert driver.top.work.chart.notes == (tap(500), tap(1000, 1))
