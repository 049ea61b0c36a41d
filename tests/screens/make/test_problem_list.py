from take0.chart import Chart, Grid
from tests.builders import hold, tap
from tests.windowed import song_folder


def test_the_list_leads_to_each_problem_until_none_is_left(driver, studio, tmp_path):
    notes = (tap(500), tap(1003), hold(2000, 2042, 1))
    driver.drop(song_folder(tmp_path / "A - B", Chart(4, notes, Grid.steady(120)), 6000))
    editor = driver.top
    driver.press("f7", "down", "enter")
    assert (editor.cursor.time_ms, editor.work.document.selection) == (2000, {notes[2]})
    driver.press("delete", "f8")
    assert (editor.cursor.time_ms, editor.work.document.selection) == (1003, {notes[1]})
    driver.press("g", "f7")
    assert (driver.top, driver.app.toasts.texts[-1]) == (editor, "No problems found.")
