import json
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Thread

import pytest

from take0 import Take0Error
from take0.chart import Grid, Tempo
from take0.modes.course import CourseBest
from take0.modes.events import EVENTS
from take0.rules import autoplay, judge_replay
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup, write_backup
from take0.store.profile.runs import StoredRun
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import Settings
from tests.builders import chart_of, tap

CHART = chart_of(tap(1000))
ODD_PATH = Path("/songs/caf\udce9.ogg")
KEY = "'); DROP TABLE marks; --"
TEMPO_MAP_ROW = json.loads((Path(__file__).parents[2] / "fixtures/v2/tempo.json").read_text())
TEMPO_ROW = {"version": 1, "time_ms": 5.0, "bpm": 150.0, "beats_per_bar": 3, "beat": 0.0}
# Each table with a value, and the kind, key and JSON under which version 1 stores it.
RELEASED = [
    ("favourites", False, "favourite", KEY, False),
    ("song_offsets", -15, "offset", KEY, -15),
    ("song_files", ODD_PATH, "song_file", KEY, str(ODD_PATH)),
    ("tempos", Grid((Tempo(5, 150, 3),)), "tempo", KEY, TEMPO_ROW),
    ("tempos", Grid((Tempo(5, 150, 3), Tempo(805, 168, 3, 2))), "tempo", KEY, TEMPO_MAP_ROW),
    ("cleared", True, "stage", KEY, True),
    (
        "course_bests",
        CourseBest(2, 9, 7, "AB"),
        "best",
        f"course/{KEY}",
        {"rank": [2, 9], "seed": 7, "code": "AB"},
    ),
    ("event_bests", 9, "best", f"event/{KEY}", {"rank": [9]}),
    ("purchases", 190, "purchase", KEY, 190),
    ("equipped", "orbs", "equipped", KEY, "orbs"),
]


@pytest.fixture
def window(home):
    """Opens the profile as one more window would."""
    with ExitStack() as stack:
        yield lambda folder=home, warn=pytest.fail: stack.enter_context(
            closing(Profile(Paths.under(folder), warn))
        )


def other_program(home):
    return closing(sqlite3.connect(home / "scores.sqlite3", isolation_level=None))


def add_run(profile):
    profile.runs.add(StoredRun(result=judge_replay(CHART, autoplay(CHART))), autoplay(CHART))


@pytest.mark.parametrize(
    ("table", "value", "kind", "key", "stored"), RELEASED, ids=[row[0] for row in RELEASED]
)
def test_a_value_is_stored_as_released_and_survives_a_backup(
    window, tmp_path, table, value, kind, key, stored
):
    getattr(window(), table)[KEY] = value
    [row] = window().mark_rows()
    assert (row.kind, row.key, json.loads(row.value)) == (kind, key, stored)
    write_backup(tmp_path / "backup.json", window(), SettingsFile(Paths.under(tmp_path)))
    merge_backup(tmp_path / "backup.json", merged := window(tmp_path / "other"), Settings())
    assert getattr(merged, table).get(KEY) == value


@pytest.mark.parametrize(
    ("table", "kind", "key", "text"),
    [
        ("favourites", "favourite", "a", "{"),
        ("song_offsets", "offset", "a", '"soon"'),
        ("song_offsets", "offset", "a", "1001"),
        ("song_files", "song_file", "a", '"a\\u0000b"'),
        ("tempos", "tempo", "a", json.dumps(TEMPO_ROW | {"bpm": 0})),
        ("tempos", "tempo", "a", json.dumps(TEMPO_ROW | {"version": 3})),
        ("event_bests", "best", "event/a", '{"rank": []}'),
    ],
)
def test_a_damaged_value_counts_as_absent(window, home, table, kind, key, text):
    window().cleared["tutorial"] = True
    with other_program(home) as connection:
        connection.execute("INSERT INTO marks VALUES (?, ?, ?, '')", (kind, key, text))
    assert "a" not in getattr(window(), table)


@pytest.mark.parametrize(
    ("table", "earlier", "later", "kept_by_earlier", "kept_by_later"),
    [
        ("favourites", True, False, False, False),
        ("song_offsets", 9, 5, 5, 5),
        ("event_bests", 9, 5, 9, 9),
        ("course_bests", CourseBest(2, 1), CourseBest(1, 9), CourseBest(2, 1), CourseBest(2, 1)),
        ("song_files", Path("/a"), Path("/b"), Path("/a"), Path("/b")),
        ("purchases", 200, 190, 200, 190),
    ],
)
def test_how_two_machines_merge(window, tmp_path, table, earlier, later, kept_by_earlier, kept_by_later):
    machines = [window(tmp_path / name) for name in "ab"]
    rows = []
    for day, (machine, value) in enumerate(zip(machines, (earlier, later), strict=True), 1):
        getattr(machine, table)["key"] = value
        machine.file.write(("UPDATE marks SET changed_at = ?", [f"2026-01-0{day}"]))
        rows.append(machine.mark_rows())
    machines[0].merge([], rows[1])
    machines[1].merge([], rows[0])
    assert [getattr(machine, table).get("key") for machine in machines] == [kept_by_earlier, kept_by_later]


def test_a_second_window_reads_nothing_until_it_refreshes(window):
    first, second = window(), window()

    def seen():
        runs = second.runs
        counts = len(runs.history(CHART.note_hash)), len(runs.all()), len(runs.bests())
        return second.song_offsets.get("song"), counts

    assert seen() == (None, (0, 0, 0))
    for number in (1, 2):  # the first time, the file is new too
        before = seen()
        first.song_offsets["song"] = number
        add_run(first)
        assert seen() == before
        assert second.refresh()
        assert seen() == (number, (number, number, 1))
        assert not second.refresh()


def test_a_best_from_another_window_is_not_overwritten_by_a_lower_one(window):
    first, second = window(), window()
    assert second.keep_event_if_best(EVENTS[0], 1)
    assert first.keep_event_if_best(EVENTS[0], 9)
    assert not second.keep_event_if_best(EVENTS[0], 5)


def test_refreshing_during_another_programs_write_keeps_what_was_read(window, home):
    profile = window()
    profile.song_offsets["song"] = 5
    with other_program(home) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        connection.execute("UPDATE marks SET value = '6'")
        assert (profile.refresh(), profile.song_offsets.get("song")) == (False, 5)
        connection.execute("COMMIT")
    assert (profile.refresh(), profile.song_offsets.get("song")) == (True, 6)


def test_a_refused_merge_never_lands_but_our_own_unsaved_value_does(window, home, tmp_path):
    theirs = window(tmp_path / "other")
    theirs.cleared["theirs"] = True
    add_run(theirs)
    home.write_text("a file where the folder should be")
    profile = window(warn=lambda notice: None)
    profile.cleared["ours"] = True
    with pytest.raises(Take0Error, match="nothing was merged"):
        profile.merge(theirs.file.everything().runs, theirs.mark_rows())
    home.unlink()
    profile.close()
    assert ([row.key for row in window().mark_rows()], window().runs.all()) == (["ours"], [])


def test_a_merge_that_fills_the_disk_never_lands(window, tmp_path):
    theirs, profile = window(tmp_path / "other"), window(warn=lambda notice: None)
    theirs.equipped["skin"] = "long" * 9999
    profile.cleared["ours"] = True
    profile.file.read("PRAGMA max_page_count = 1")
    with pytest.raises(Take0Error, match="nothing was merged"):
        profile.merge([], theirs.mark_rows())
    profile.cleared["later"] = True
    profile.close()
    assert {row.key for row in window().mark_rows()} == {"ours", "later"}


def test_a_value_stored_while_another_thread_reads_the_table_is_kept(window, monkeypatch):
    profile = window()
    read_as = profile.file.read_as
    writer = Thread(target=profile.song_offsets.__setitem__, args=("song", 5))

    def read_slowly(*query):
        monkeypatch.setattr(profile.file, "read_as", read_as)
        rows = read_as(*query)
        writer.start()
        writer.join(0.1)  # it finishes now only if nothing keeps it out
        return rows

    monkeypatch.setattr(profile.file, "read_as", read_slowly)
    profile.song_offsets.get("song")
    writer.join()
    assert profile.song_offsets.get("song") == 5
