from dataclasses import replace

import numpy as np
import pytest
import soundfile

from take0.chart import load
from take0.chart.sounds import Clip, Cue, Keysounds
from take0.screens.make.editor.snap_colors import note_color
from take0.store.journal import recoverable
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from tests.builders import chart_of, hold, tap
from tests.windowed import song_folder


@pytest.fixture
def edit(driver, studio, tmp_path):
    def open_chart(chart):
        driver.drop(song_folder(tmp_path / "A - B", chart, 12000))
        driver.press("home")
        return driver.top

    return open_chart


def test_a_selected_bar_leaves_out_the_next_downbeat(driver, edit):
    editor = edit(chart_of(tap(0), tap(1875), tap(1999, 1), tap(2000)))
    driver.press("shift+pageup")
    assert editor.work.document.selection == {tap(0), tap(1875)}
    assert editor.cursor.span_ms[1] < 1999


@pytest.mark.parametrize(("key", "kept"), [("ctrl+v", [tap(3500, 2)]), ("ctrl+shift+v", [])])
def test_a_paste_merges_or_replaces(driver, edit, key, kept):
    editor = edit(chart_of(tap(500), tap(3500, 2), tap(4000, 2)))
    driver.press("shift+pageup", "ctrl+c", key)
    assert editor.work.chart.notes == (tap(500), tap(2500), *kept, tap(4000, 2))


def test_delete_and_undo_show_their_notes(driver, edit):
    editor = edit(chart_of(tap(500), tap(11000)))
    driver.press("tab", "end", "delete")
    assert (len(editor.work.chart.notes), editor.cursor.time_ms) == (2, 500)
    driver.press("delete", "end")
    assert editor.work.chart.notes == (tap(11000),)
    driver.press("ctrl+z")
    assert editor.cursor.time_ms == 500
    assert "Undone: Delete, 1 note." in driver.app.toasts.texts


def test_reverse_and_stretch(driver, editor):
    driver.press("ctrl+a", "shift+m", "x", "up", "enter")
    assert editor.work.chart.notes == (hold(500, 1500, 1), tap(2500))


def test_any_snap_can_be_typed(driver, editor):
    driver.press("/")
    driver.type("1/110")
    driver.type("0")
    driver.press("enter")
    assert driver.top.refused
    driver.press("backspace", "backspace", "enter", "up", "3", "right")
    assert tap(545, 2) in editor.work.chart.notes
    assert editor.cursor.per_beat == 12


def test_scroll_speeds_are_set_removed_undone_and_recovered(driver, editor):
    driver.press("shift+up", "v")
    driver.type("0,5x")
    driver.press("enter", "escape", "v")
    driver.type("-2")
    driver.press("enter")
    assert editor.work.chart.scroll.changes == ((500, 0.5), (625, -2))
    driver.press("shift+v")
    assert editor.work.chart.scroll.changes == ((500, 0.5),)
    driver.press("ctrl+z", "ctrl+z")
    editor.work.journal.close(keep=True)
    [found] = recoverable(editor.work.journal.path.parent)
    assert found.document.chart.scroll.changes == ((500, 0.5), (625, 1))


def test_notes_show_their_snap_and_a_mark_off_the_grid(driver, edit):
    editor = edit(chart_of(tap(500), tap(750), tap(1005)))
    canvas = Canvas.offscreen((1280, 720), driver.app.canvas.fonts, lambda: None)
    editor.draw(canvas)

    def is_near(x, time_ms, color):
        pixel = canvas.surface.get_at((canvas.x(x), canvas.y(editor.timeline.y_of(time_ms) + 2)))
        return np.abs(np.subtract(pixel[:3], color)).max() < 70

    assert is_near(520, 500, note_color(1, False))
    assert is_near(520, 750, note_color(2, False))
    assert is_near(476, 1005, theme.RED)
    assert not is_near(476, 750, theme.RED)


def test_a_note_takes_its_keysound_along(driver, edit, tmp_path):
    (tmp_path / "A - B").mkdir()
    soundfile.write(tmp_path / "A - B/hit.wav", np.full(2205, 0.5), 44100)
    sounds = Keysounds((Clip("hit.wav"),), (Cue(500, 0, 0), Cue(900, -1, 0)))
    editor = edit(replace(chart_of(tap(500)), sounds=sounds))
    driver.press("tab", "w", "d", "shift+.", "m")
    assert [voice.time_ms for voice in editor.work.audible.voices] == [635, 900]
    driver.press("g", "ctrl+x", "pageup", "ctrl+v", "ctrl+s")
    assert load(editor.work.files.chart).sounds.cues == (Cue(900, -1, 0), Cue(2000, 2, 0))
