"""One meaning for each word and key."""

from collections import defaultdict
from types import SimpleNamespace

from take0.editing.take import Press, Quantizing
from take0.screens.make.record.dialogs import lateness_text
from take0.ui.input.bindings import Anywhere, Editor, Select, SetUp


def test_no_key_has_two_meanings_in_the_editor(editor):
    meanings = defaultdict(list, {key: ["Lane"] for key in Editor.LANE_PLACES})
    meanings.update({key: ["Fullscreen"] for key in Anywhere.FULLSCREEN.keys})
    for command in editor.commands():
        for key in command.action.keys:
            meanings[key].append(command.label)
    assert {key: labels for key, labels in meanings.items() if len(labels) > 1} == {}
    assert not meanings.keys() & {
        *Select.EDIT.keys,
        *SetUp.EDIT.keys,
    }  # pressed twice, Edit does nothing more


def test_scattered_presses_are_not_called_on_time(editor):
    def said(errors_ms):
        beats_ms = (line.time_ms for line in editor.work.chart.grid.lines(1000, 60_000))
        presses = tuple(
            Press(ms + error, 0, ms + 200) for ms, error in zip(beats_ms, errors_ms, strict=False)
        )
        return lateness_text(SimpleNamespace(presses=presses, quantizing=Quantizing()), editor.work)

    assert said([-5, 5]) == "on time on average"
    assert said([-47, -16, 16, 47]).startswith("scattered")


def test_a_toast_leaves_the_time_in_sight(driver, editor):
    driver.app.warn("In the way. " * 10)
    driver.wait()
    driver.click(1100, 110)  # on the time, which would dismiss a toast there
    assert driver.app.toasts.texts
