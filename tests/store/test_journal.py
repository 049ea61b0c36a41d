import subprocess
import sys

from take0.editing.document import Document
from take0.editing.edits import Edit
from take0.store.journal import Files, Journal, recoverable
from tests.builders import chart_of, hold, tap

KILLED_MID_TAKE = """
import os, sys
from pathlib import Path
from take0.chart import Chart, Grid, Note
from take0.editing.document import Document
from take0.editing.take import Punch, Quantizing, Take
from take0.store.journal import Files, Journal
document = Document(Chart(4, (Note(9000, 0, 9000),), Grid.steady(120)))
journal = Journal(Path(sys.argv[1]), document, Files(), sys.exit)
journal.begin_take(Take((), Punch((0, 1, 2, 3)), Quantizing()))
for key in ((490, 0, True), (540, 0, False), (1010, 1, True)):
    journal.key(*key)
journal.reach(2000)
os._exit(9)
"""


def test_a_take_survives_the_process(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED_MID_TAKE, tmp_path])
    [found] = recoverable(tmp_path)
    assert found.document.chart.notes == (tap(500), hold(1000, 2000, 1), tap(9000))
    assert found.document.unsaved


def edited(folder):
    document = Document(chart_of(tap(1), title="다섯"))
    journal = Journal(folder, document, Files(folder / "song.ogg"), print)
    for time_ms in (2, 3, 4):
        document.apply("Add", Edit(added=frozenset([tap(time_ms)])))
    document.undo()
    return document, journal


def test_edits_are_offered_only_once_their_editor_is_gone(tmp_path):
    document, journal = edited(tmp_path)
    assert list(recoverable(tmp_path)) == []
    journal.close(keep=True)
    with journal.path.open("ab") as file:
        file.write(b'{"step": {"lab')
    [found] = recoverable(tmp_path)
    assert (found.document.chart, found.files.song) == (document.chart, tmp_path / "song.ogg")


def test_saved_work_is_not_offered(tmp_path):
    _, journal = edited(tmp_path)
    journal.note_files(Files(), saved=True)
    journal.close(keep=True)
    assert list(recoverable(tmp_path)) == list(tmp_path.iterdir()) == []


def test_a_folder_that_cannot_be_written_is_told_once(tmp_path):
    (tmp_path / "file").touch()
    notices, document = [], Document(chart_of())
    Journal(tmp_path / "file", document, Files(), notices.append)
    document.apply("Add", Edit(added=frozenset([tap(1)])))
    assert len(notices) == 1


def test_a_path_that_is_not_valid_unicode_is_recovered(tmp_path):
    _, journal = edited(tmp_path)
    journal.note_files(files := Files(tmp_path / "caf\udce9.ogg"))
    journal.close(keep=True)
    assert [found.files for found in recoverable(tmp_path)] == [files]
