import random
import sqlite3
import subprocess
import sys

import pytest

from take0.rules import Replay, autoplay, judge_replay
from take0.rules.ranking import Standing
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.runs import RunRow, StoredRun
from tests.builders import chart_of, down, tap

CHART = chart_of(tap(1000), tap(2000, 1))
HASH = CHART.note_hash


@pytest.fixture
def notices():
    return []


@pytest.fixture
def scores(home, notices):
    scores = Profile(Paths.under(home), notices.append)
    yield scores
    scores.close()


def add(scores, *inputs, **details):
    replay = Replay(inputs, HASH)
    return scores.runs.add(StoredRun(result=judge_replay(CHART, replay), **details), replay)


def test_runs_come_back_with_their_replays(scores, home):
    add(scores, down(1070), down(2000, 1))
    add(scores, down(1000))
    again = Profile(Paths.under(home), pytest.fail)
    assert [run.result.score for run in again.runs.history(HASH)] == [150_000, 240_000]
    best = again.runs.best(HASH)
    assert (best.run.result.score, best.badge) == (240_000, "Full Combo")
    assert judge_replay(CHART, again.runs.replay(best.run)).counts == best.run.result.counts
    again.close()


def test_an_unranked_run_is_kept_but_sets_no_record(scores):
    add(scores, *autoplay(CHART).inputs, standing=Standing.AUTOPLAY)
    assert (len(scores.runs.history(HASH)), scores.runs.best(HASH), scores.runs.bests()) == (
        1,
        None,
        {},
    )


def test_a_failed_write_is_noticed_and_made_up_later(scores, home, notices):
    home.write_text("a file where the folder should be")
    assert not add(scores, down(1000))
    assert "scores.sqlite3 can't be written" in notices[0]
    home.unlink()
    assert add(scores)
    assert len(scores.runs.history(HASH)) == 2


def test_a_full_disk_keeps_earlier_scores(scores, notices):
    add(scores, down(1000))
    scores.file.read("PRAGMA max_page_count = 1")
    chance = random.Random(1)
    assert not add(scores, *(down(time_ms) for time_ms in sorted(chance.sample(range(10**7), 9000))))
    assert "full" in notices[0]
    assert scores.runs.best(HASH).run.result.score == 150_000


def test_a_damaged_database_is_kept_aside(scores, home, notices):
    home.mkdir()
    (home / "scores.sqlite3").write_bytes(b"junk" * 999)
    assert add(scores, down(1000))
    [aside] = home.glob("*.damaged-*")
    assert aside.read_bytes() == b"junk" * 999
    assert aside.name in notices[0]


def test_a_newer_database_is_left_alone(scores, home, notices):
    home.mkdir()
    connection = sqlite3.connect(home / "scores.sqlite3")
    connection.execute("PRAGMA user_version = 99")
    connection.close()
    before = (home / "scores.sqlite3").read_bytes()
    assert not add(scores)
    assert "newer version" in notices[0]
    assert (home / "scores.sqlite3").read_bytes() == before


KILLER = """
import os, random, signal, sys, time
from take0.chart import Chart, Grid, Note
from take0.rules import autoplay, judge_replay
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.runs import RunRow, StoredRun
chart = Chart(4, (Note(1000, 0, 1000), Note(2000, 1, 2000)), Grid.steady(120))
replay, chance = autoplay(chart), random.Random(0)
for _ in range(100):
    ready, tell_ready = os.pipe()
    if (writer := os.fork()) == 0:
        scores = Profile(Paths.from_environment(), sys.exit)
        while scores.runs.add(run := StoredRun(result=judge_replay(chart, replay)), replay):
            os.write(1, f"{run.id} ".encode())
            os.write(tell_ready, b".")
    os.close(tell_ready)
    assert os.read(ready, 1)
    time.sleep(chance.random() * 0.005)  # a random point in the next writes
    os.kill(writer, signal.SIGKILL)
    os.wait()
    os.close(ready)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_hundred_kills_during_writes_lose_no_earlier_score(scores, notices):
    confirmed = subprocess.check_output([sys.executable, "-c", KILLER], text=True).split()
    assert len(confirmed) >= 100
    assert set(confirmed) <= {run.id for run in scores.runs.history(HASH)}
    assert notices == []


def test_a_run_that_was_never_stored_is_told_at_the_end(scores, home, notices):
    home.write_text("a file where the folder should be")
    add(scores, down(1000))
    scores.close()
    assert notices[-1].endswith("so the run was not stored.")


def test_a_new_run_reads_only_its_own_chart_again(scores, home, monkeypatch):
    other = chart_of(tap(500))
    scores.runs.add(StoredRun(result=judge_replay(other, autoplay(other))), autoplay(other))
    add(scores, down(1000))
    assert scores.runs.bests()[HASH].run.result.score == 150_000
    read, to_run = [], RunRow.to_run
    monkeypatch.setattr(RunRow, "to_run", lambda row: read.append(row.chart_hash) or to_run(row))
    add(scores, down(1070), down(2000, 1))
    bests, runs = scores.runs.bests(), scores.runs.all()
    assert (bests[HASH].run.result.score, len(runs), read) == (240_000, 3, [HASH, HASH])
    scores.runs.forget()
    assert scores.runs.bests() == bests
