"""Timing a song in the editor, and getting around it."""

import time
from itertools import pairwise

import pygame
import pytest

from take0.analysis.difficulty import difficulty_of
from take0.chart import Grid, Tempo, load, save
from tests.builders import chart_of, tap, write_clicks


def wait_for(driver, is_done):
    give_up_s = time.monotonic() + 30
    while not is_done():
        assert time.monotonic() < give_up_s
        time.sleep(0.005)
        driver.wait()


@pytest.fixture
def spliced(driver, studio, tmp_path):
    """120 BPM for 8 s and then 150, under a chart that has 120 throughout."""
    write_clicks(tmp_path / "song/song.wav", [*range(0, 8000, 500), *range(8000, 20_000, 400)], 20_000)
    save(chart_of(tap(500), tap(9000), song_file="song.wav"), tmp_path / "song/4key.note")
    driver.drop(tmp_path / "song/4key.note")
    wait_for(driver, lambda: hasattr(driver.top, "ruler"))
    driver.top.work.waveform.wait()
    return driver.top


def go_to(driver, text):
    driver.press("ctrl+g")
    driver.type(text)
    driver.press("enter")


def rounded(editor):
    return [(round(tempo.time_ms, -1), round(tempo.bpm)) for tempo in editor.work.chart.grid.tempos]


def test_a_guess_for_a_new_tempo_leaves_the_song_before_it_and_is_not_remembered(driver, spliced):
    go_to(driver, "0:08")
    driver.press("shift+t")
    wait_for(driver, lambda: driver.top.panel.detector.choices)
    driver.press("1", "b")
    driver.type("151")
    driver.press("enter", "enter", "enter")
    assert rounded(spliced) == [(0, 120), (8000, 151)]
    driver.press("ctrl+z")
    assert rounded(spliced) == [(0, 120)]
    assert spliced.song.profile.tempos.get(spliced.work.recording.md5) is None


def test_the_set_up_asks_before_it_flattens_a_map_and_remembers_nothing(driver, spliced):
    spliced.work.document.apply("", grid=Grid((Tempo(0, 120), Tempo(8000, 150))))
    driver.press("t", "b")
    driver.type("150")
    driver.press("enter", "ctrl+enter")
    assert driver.top.title == "Replace the tempo points?"
    driver.press("enter", "enter")
    assert rounded(spliced) == [(0, 150)]
    assert spliced.song.profile.tempos.get(spliced.work.recording.md5) is None


def test_a_point_cannot_be_typed_onto_another(driver, editor):
    driver.press("pageup", "shift+t", "f")
    driver.type("0")
    driver.press("enter", "enter")
    assert editor.work.chart.grid.tempos == (Tempo(0, 120), Tempo(2000, 120))


def test_the_list_and_the_brackets_lead_to_points(driver, editor):
    editor.work.document.apply("", grid=Grid((Tempo(0, 120), Tempo(2000, 60), Tempo(4000, 90))))
    driver.press("y", "down", "down", "enter")
    assert editor.cursor.time_ms == 4000
    driver.press("[")
    assert editor.cursor.time_ms == 2000
    driver.press("y", "delete", "enter")
    assert rounded(editor) == [(0, 120), (4000, 90)]


def test_a_beat_dragged_near_a_sound_lands_on_it_and_notes_follow(driver, spliced):
    spliced.work.document.apply("", grid=Grid((Tempo(0, 120), Tempo(8000, 120))))
    go_to(driver, "5")
    y_of = spliced.timeline.y_of
    driver.mouse(pygame.MOUSEBUTTONDOWN, 320, y_of(10_000))
    driver.mouse(pygame.MOUSEMOTION, 320, y_of(9612))
    driver.mouse(pygame.MOUSEBUTTONUP, 320, y_of(9612))
    driver.press("enter")
    assert spliced.work.chart.grid.snap(9600, 1) == pytest.approx(9600, abs=1)
    assert rounded(spliced) == [(0, 120), (8000, 150)]
    assert [note.time_ms for note in spliced.work.chart.notes] == pytest.approx([500, 8800], abs=1)


@pytest.mark.parametrize(("keys", "after"), [((), []), (("shift+pageup",) * 4, [(16_000, 120)])])
def test_detecting_from_the_cursor_or_in_a_selection(driver, spliced, keys, after):
    go_to(driver, "8 s")
    driver.press(*keys, "shift+y")
    wait_for(driver, lambda: getattr(driver.top, "title", "") == "Tempo heard")
    driver.press("enter", "enter")
    assert rounded(spliced) == [(0, 120), (8000, 150), *after]


def test_bookmarks_are_jumped_to_and_saved(driver, editor):
    driver.press(
        "ctrl+b", "pageup", "ctrl+b", "pageup", "ctrl+b", "ctrl+down", "ctrl+b", "ctrl+down", "ctrl+s"
    )
    assert editor.cursor.time_ms == 500
    assert load(editor.work.files.chart).info.bookmarks_ms == (500, 4000)


def test_a_place_past_the_end_is_refused_and_ctrl_a_retypes_it(driver, editor):
    go_to(driver, "99")
    assert driver.top.refused
    driver.press("ctrl+a")
    driver.type("2")
    driver.press("enter")
    assert editor.cursor.time_ms == 2000


def test_selecting_to_either_end(driver, editor):
    first, last = editor.work.chart.notes
    driver.press("up", "shift+home")
    assert editor.work.document.selection == {first}
    driver.press("escape", "up", "up", "up", "up", "up", "shift+end")
    assert editor.work.document.selection == {last}


def test_a_loop_stays_in_its_range_at_quarter_speed(driver, editor):
    driver.press("shift+up", "shift+up", "shift+l", "shift+space")
    times_ms = []
    for _ in range(25):
        driver.wait(100)
        times_ms.append(editor.cursor.time_ms)
    assert 450 < min(times_ms) < 530 < 720 < max(times_ms) < 750
    assert sum(later < earlier for earlier, later in pairwise(times_ms)) == 2


def test_the_difficulty_follows_edits(driver, editor):
    before = difficulty_of(editor.work.chart)
    driver.press("2", "3", "4")
    wait_for(driver, lambda: editor.gauge.difficulty == difficulty_of(editor.work.chart))
    assert editor.gauge.difficulty > before
    assert editor.gauge.notes_per_s == 5


def test_the_spectrogram_reaches_the_screen(driver, spliced):
    def redness():
        canvas = driver.app.canvas
        return max(canvas.surface.get_at((canvas.x(400), y)).r for y in range(canvas.y(300), canvas.y(380)))

    driver.press("up")
    before = redness()
    driver.press("f")
    spliced.timeline.strip.spectrogram.wait()
    driver.wait()
    assert redness() > before + 40


def test_every_command_is_on_a_page_of_the_help(driver, editor):
    driver.press("f1")
    for _ in range(2):
        assert all(0 < spot.box[1] < 700 for spot in driver.app.canvas.hotspots)
        driver.press("tab")


def test_drags_ask_about_the_notes_once_and_again_after_an_undo(driver, spliced):
    def drag(beat_ms):
        y = spliced.timeline.y_of(spliced.work.chart.grid.snap(beat_ms, 1))
        driver.mouse(pygame.MOUSEBUTTONDOWN, 320, y)
        driver.mouse(pygame.MOUSEMOTION, 320, y - 20)
        driver.mouse(pygame.MOUSEBUTTONUP, 320, y - 20)
        return spliced.work.chart.notes[1].time_ms

    go_to(driver, "0:09")
    drag(10_000)
    driver.press("enter")
    assert [tempo.bpm for tempo in spliced.work.chart.grid.tempos] == pytest.approx([118.8], abs=0.1)
    assert drag(10_100) == pytest.approx(9180, abs=6)
    assert driver.top is spliced
    driver.press("ctrl+z")
    drag(spliced.cursor.time_ms + 500)
    assert driver.top.title == "Move the notes too?"


def test_undoing_a_change_of_tempo_selects_no_notes(driver, spliced):
    spliced.work.document.retime("Tempo", Grid.steady(120, 20), keep_beats=True)
    driver.press("ctrl+z")
    assert (spliced.work.chart.notes[0].time_ms, spliced.work.document.selection) == (500, set())


def test_tapping_a_tempo_point_sets_only_that_point(driver, spliced):
    spliced.work.document.apply("", grid=Grid((Tempo(0, 120), Tempo(8000, 120))))
    go_to(driver, "0:08")
    driver.press("y")
    driver.wait(500)
    for _ in range(9):
        started_s = driver.app.now()
        driver.press("t")
        driver.wait(round(400 - 1000 * (driver.app.now() - started_s)))
    first, second = driver.top.tuner.grid.tempos
    assert (first, second.bpm) == (Tempo(0, 120), pytest.approx(150, abs=1))
    assert second.time_ms == pytest.approx(8000, abs=200)


def test_the_panels_follow_the_mouse_and_their_switches(driver, spliced):
    def button():
        driver.app.draw()
        return driver.app.canvas.surface.get_at((driver.app.canvas.x(1175), driver.app.canvas.y(365)))

    plain = button()
    driver.mouse(pygame.MOUSEMOTION, 1100, 365)
    hovered = button()
    driver.click(1100, 365)
    assert spliced.cursor.ticks.on_beats
    assert plain != hovered != button()
