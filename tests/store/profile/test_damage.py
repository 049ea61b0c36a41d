"""What is left of 200 runs when their file is damaged, and what an export and a restore do then."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from take0.cli.config import main
from take0.rules import Replay, judge_replay
from take0.store import database
from take0.store.paths import Paths
from take0.store.profile import Profile, scores_file
from take0.store.profile.runs import StoredRun
from tests.builders import chart_of, down, tap

CHART = chart_of(tap(1000))
PAGE = 4096


def play(paths, count, seed=0):
    """Store runs and quit. Every 50th has a replay that is longer than a page."""
    chance = random.Random(seed)
    with closing(Profile(paths, lambda notice: None)) as scores:
        for number in range(1, count + 1):
            times_ms = sorted(chance.sample(range(10**7), 5 if number % 50 else 1500))
            replay = Replay(tuple(map(down, times_ms)), CHART.note_hash)
            assert scores.runs.add(StoredRun(result=judge_replay(CHART, replay)), replay)
        scores.cleared["one"] = True


def rows_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return {*connection.execute("SELECT * FROM runs"), *connection.execute("SELECT * FROM marks")}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    play(Paths.under(folder), 200)
    return folder


@pytest.fixture
def paths(played, home, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda descriptor: None)  # for speed
    shutil.copytree(played, home)
    return Paths.under(home)


@pytest.fixture
def export(paths, tmp_path):
    assert main(["export", str(tmp_path / "backup.json")]) == 0
    return tmp_path / "backup.json"


def is_on(page, row):
    """Whether a row has bytes in a page of its table. An index has a run's id too, but not its replay."""
    if isinstance(row[-1], str):
        return "".join(row).encode() in page
    replay = row[-1]
    if len(replay) < PAGE:
        return row[-2].encode() + replay in page
    return any(replay[at : at + 32] in page for at in range(0, len(replay) - 32, 32))


def test_each_page_zeroed_in_turn_loses_only_its_own_rows_and_never_a_backup(paths, export, capsys):
    sound, rows, exported = paths.scores.read_bytes(), rows_in(paths.scores), export.read_bytes()
    ever_lost = set()
    assert len(rows) == 201
    for page in range(len(sound) // PAGE):
        paths.scores.write_bytes(zeroed(sound, page))
        assert main(["export", str(export), "--force"]) == 1
        assert "nothing was exported" in capsys.readouterr().err
        assert (export.read_bytes(), paths.scores.read_bytes()) == (exported, zeroed(sound, page))

        with closing(Profile(paths, lambda notice: None)) as scores:
            scores.file.repair()
            assert scores.file.backups.on_offer
        lost = rows - rows_in(paths.scores)
        assert all(is_on(sound[page * PAGE : (page + 1) * PAGE], row) for row in lost), page
        ever_lost |= lost

        assert main(["restore"]) == 0
        assert rows_in(paths.scores) == rows
        assert any(rows_in(copy.path) == rows for copy in scores.file.backups.copies())
    assert ever_lost == rows


@pytest.mark.parametrize("kept_bytes", [0, 50, PAGE, 5 * PAGE, 5 * PAGE + 100, -1])
def test_a_file_cut_short_is_not_exported_and_is_restored(paths, export, kept_bytes, tmp_path, capsys):
    rows = rows_in(paths.scores)
    paths.scores.write_bytes(paths.scores.read_bytes()[:kept_bytes])
    before = files_in(tmp_path)
    assert main(["export", str(export)]) == main(["export", str(tmp_path / "new.json")]) == 1
    assert "take0-config restore" in capsys.readouterr().err
    assert files_in(tmp_path) == before
    assert main(["restore"]) == 0
    assert rows_in(paths.scores) == rows


def test_a_locked_file_is_not_exported(paths, export, monkeypatch, capsys):
    monkeypatch.setattr(scores_file, "open_existing", lambda path: database.open_existing(path, wait_ms=0))
    exported = export.read_bytes()
    with closing(sqlite3.connect(paths.scores)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert main(["export", str(export)]) == 1
    assert "another program has locked it" in capsys.readouterr().err
    assert export.read_bytes() == exported


def test_rows_in_a_write_ahead_log_are_exported_and_saved(paths, export):
    with closing(sqlite3.connect(paths.scores, isolation_level=None)) as tool:
        tool.execute("PRAGMA journal_mode = WAL")
        tool.execute("INSERT INTO marks VALUES ('stage', 'two', 'true', '2026')")
        left = {path: path.read_bytes() for path in paths.data.glob("scores.sqlite3*")}
    rows = rows_in(paths.scores)
    for damaged in (False, True):
        for path, data in left.items():
            path.write_bytes(zeroed(data, 1) if damaged and path == paths.scores else data)
        assert main(["export", str(export)]) == damaged
        assert len(json.loads(export.read_bytes())["marks"]) == 2
        if damaged:
            assert main(["restore"]) == 0
    assert rows_in(paths.scores) == rows


def test_an_export_with_runs_that_the_game_lacks_stays(paths, export, capsys):
    with closing(sqlite3.connect(paths.scores, isolation_level=None)) as tool:
        tool.execute("DELETE FROM runs WHERE rowid > 150")
    assert main(["export", str(export)]) == 1
    assert "has 50 runs that the game lacks" in capsys.readouterr().err
    assert main(["export", str(export), "--force"]) == 0


def test_an_empty_file_gets_a_notice_that_names_the_newest_backup(paths):
    paths.scores.write_bytes(b"")
    notices = []
    with closing(Profile(paths, notices.append)) as scores:
        assert not scores.runs.history(CHART.note_hash)
    [notice] = notices
    assert "scores.sqlite3 was empty" in notice
    assert f"{scores.file.backups.copies()[0].made:%Y-%m-%d %H:%M}" in notice


def test_backups_roll_but_a_loss_never_pushes_a_good_one_out(paths):
    for seed in range(4):
        play(paths, 1, seed)
    assert sorted(len(rows_in(copy)) for copy in paths.backups.glob("scores-*")) == [203, 204, 205]
    paths.scores.unlink()
    for seed in range(5):
        play(paths, 1, seed)
    assert main(["restore"]) == 0
    assert len(rows_in(paths.scores)) == 210


def test_unreadable_settings_are_not_exported_as_defaults(paths, export, capsys):
    paths.settings.write_text("speed = = 3")
    assert main(["export", str(export)]) == 1
    assert "settings.toml: can't be read, so nothing was exported" in capsys.readouterr().err
