"""A program is killed before each of its calls to the disk in turn, and the next start finds the work whole.

Each case has `prepare`, `write` and `found`. The last says how far the work had got, or fails if any is lost.
"""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import pytest

from take0.chart import load, save
from take0.charting.sets import writing
from take0.charting.sets.files import chart_files
from take0.charting.sets.model import ChartSet
from take0.charting.work import Work
from take0.crypt.run import judged
from take0.editing.document import Document
from take0.editing.edits import Edit
from take0.formats.skin import read_skin
from take0.online.account import Account, AccountFile
from take0.online.answers import Placing
from take0.online.outbox import Outbox
from take0.online.posts import crypt_post
from take0.store.deleted import DeletedSongs
from take0.store.journal import Files, Journal, recoverable
from take0.store.library.catalog import read_entry
from take0.store.library.locate import Locator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.skins import Skins
from take0.store.versions import Versions
from tests.board.people import crawled
from tests.builders import chart_of, tap

FIXTURES = Path(__file__).parent / "fixtures"
DISK_CALLS = {"open", "write", "fsync", "replace", "rename", "unlink", "mkdir", "rmdir", "utime", "chmod"}
DATABASE_CALLS = {"execute", "executemany", "commit", "backup", "close"}
OLD = chart_of(tap(0), tap(500, 1), title="Rain", difficulty_name="Easy")
ADDED = Edit(added=frozenset([tap(900)]))
NEW_NOTES = (*OLD.notes, tap(900))


class CryptRecord:
    """A run ends, and the program closes, which makes a rolling backup."""

    stages = (1, 2)

    def prepare(self, paths):
        self.profile, self.run = Profile(paths, sys.exit), crawled(seed=8)
        self.profile.crypt.keep(crawled(seed=7))

    def write(self, paths):
        self.profile.crypt.keep(self.run)
        self.profile.close()

    def found(self, paths):
        with closing(Profile(paths, pytest.fail)) as profile:
            bests = profile.crypt.bests()
            assert len(profile.file.everything().marks) == len(bests)
        assert 7 in [best.seed for best in bests]
        assert all(judged(best.replay()).world.bee.score == best.score for best in bests)
        return len(bests)


class JournalledEdit:
    stages = (1, 2)

    def prepare(self, paths):
        self.document = Document(chart_of(tap(0)))
        Journal(paths.data / "journals", self.document, Files(), sys.exit)
        self.document.apply("Add", Edit(added=frozenset([tap(1)])))

    def write(self, paths):
        self.document.apply("Add", ADDED)

    def found(self, paths):
        [found] = recoverable(paths.data / "journals")
        return {(tap(0), tap(1)): 1, (tap(0), tap(1), tap(900)): 2}[found.document.chart.notes]


class SavedChart:
    """The old notes stay in the set or among its versions, and the new ones in the set or the journal."""

    stages = ("journalled", "saved")
    name = "Easy"

    def prepare(self, paths):
        save(OLD, path := paths.songs / "Rain" / "notedata" / "4key-Easy.note")
        work = Work(Document(OLD), Files(chart=path), None, paths, sys.exit, known_cover=True, on_disk=OLD)
        work.document.apply("Add", ADDED, info=replace(OLD.info, difficulty_name=self.name))
        self.charts = ChartSet(work, paths, sys.exit)

    def write(self, paths):
        [placed] = writing.place(self.charts.works, self.charts.home.parent)
        written = writing.write(self.charts, placed)
        written.work.mark_saved(written.files, written.chart)

    def found(self, paths):
        folder = paths.songs / "Rain" / "notedata"
        in_set = [load(path).notes for path in chart_files(folder)]
        earlier = [load(version.path).notes for version in Versions(paths.versions).of(folder)]
        assert in_set and OLD.notes in in_set + earlier
        if NEW_NOTES in in_set:
            return "saved"
        assert [found.document.chart.notes for found in recoverable(paths.data / "journals")] == [NEW_NOTES]
        return "journalled"


class RenamedChart(SavedChart):
    name = "Hard"


class DeletedSong:
    stages = ("songs", "deleted")

    def prepare(self, paths):
        save(OLD, path := paths.songs / "Rain" / "notedata" / "4key.note")
        self.entries = [read_entry(path, Locator())]

    def write(self, paths):
        DeletedSongs(paths).delete("Rain", self.entries, self.entries)

    def found(self, paths):
        [path] = paths.data.rglob("*.note")
        assert load(path).notes == OLD.notes
        return path.relative_to(paths.data).parts[0]


class AddedSkin:
    stages = (False, True)

    def prepare(self, paths):
        self.files = {path.name: path.read_bytes() for path in (FIXTURES / "skin-v1").iterdir()}

    def write(self, paths):
        Skins(paths, sys.exit).add("Mine", self.files)

    def found(self, paths):
        skins = Skins(paths, pytest.fail)
        assert not any(read_skin(skins.path(name)).faults for name in skins.names if name != "honeycomb")
        return "Mine" in skins.names


class SignIn:
    stages = ("미나", "Ada")

    def prepare(self, paths):
        shutil.copytree(FIXTURES / "v1" / "board", paths.board)

    def write(self, paths):
        AccountFile(paths).rename(AccountFile(paths).read(), "Ada")

    def found(self, paths):
        return AccountFile(paths).read().name


class PostedRun:
    """The case stands in for the board too, and leaves a file when it has the run."""

    stages = ("unwritten", "waiting", "answered")
    account = Account(address="http://127.0.0.1", name="Ada", token="secret")

    def prepare(self, paths):
        self.post = crypt_post(crawled().replay(), datetime(2026, 1, 1, tzinfo=UTC))
        self.taken = paths.data / "taken"

    def write(self, paths):
        (outbox := Outbox(paths, self.account)).add(self.post)
        (paths.data / "added").mkdir()
        outbox.send_oldest(self)

    def ask(self, *_):
        self.taken.mkdir(exist_ok=True)
        return Placing(1, 1, 1)

    def found(self, paths):
        self.taken = paths.data / "taken"
        if receipt := Outbox(paths, self.account).send_oldest(self):
            assert receipt.placing
            return "waiting"
        assert self.taken.exists() == (paths.data / "added").exists()
        return "answered" if self.taken.exists() else "unwritten"


CASES = {
    case.__name__: case
    for case in (
        CryptRecord,
        JournalledEdit,
        SavedChart,
        RenamedChart,
        DeletedSong,
        AddedSkin,
        SignIn,
        PostedRun,
    )
}


def die_after(calls):
    def watch(frame, event, function):
        nonlocal calls
        if event == "c_call":
            owner = function.__module__ or type(function.__self__).__module__
            is_disk = owner in ("posix", "io", "_io") and function.__name__ in DISK_CALLS
            calls -= is_disk or (owner == "sqlite3" and function.__name__ in DATABASE_CALLS)
            if calls < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


def kill_at_each_call(case, folder):
    """Leaves a numbered home for each kill, and a last one in which the write was finished."""
    for calls in count():
        if not os.fork():
            case.prepare(paths := Paths.under(folder / str(calls)))
            die_after(calls)
            case.write(paths)
            os._exit(0)
        if (code := os.waitstatus_to_exitcode(os.wait()[1])) != -signal.SIGKILL:
            sys.exit(code)


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
@pytest.mark.parametrize("name", CASES)
def test_a_kill_at_any_point_loses_nothing(name, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "tests.test_kills", name, tmp_path], check=True, cwd=FIXTURES.parents[1]
    )
    homes = sorted(tmp_path.iterdir(), key=lambda home: int(home.name))
    found = [CASES[name]().found(Paths.under(home)) for home in homes]
    assert found == sorted(found, key=CASES[name].stages.index)
    assert set(found) == set(CASES[name].stages)


if __name__ == "__main__":
    kill_at_each_call(CASES[sys.argv[1]](), Path(sys.argv[2]))
