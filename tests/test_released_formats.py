"""Files as version 1 of each format wrote them. They are never regenerated: later versions must open them."""

import shutil
from pathlib import Path

import msgspec
import pytest

from take0.app.window import _WindowPlace
from take0.chart import Tempo, load
from take0.editing.records import document_from
from take0.rules import Conditions, judge_replay, load_replay
from take0.screens.select.view import View
from take0.store.journal import recoverable
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup
from take0.store.recent import _Recent
from take0.store.remembered import Remembered
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import Settings
from tests.builders import hold, tap

NOTES = (hold(0, 700), tap(1001, 2), tap(2333, 4))
HASH = "b77980cf8231fa9d7ade28eb5e454165c184415a5c0ddf71bcbf16e7a776d184"


@pytest.fixture
def files(home):
    return shutil.copytree(Path(__file__).parent / "fixtures" / "v1", home)


def test_the_chart(files):
    chart = load(files / "chart.note")
    assert (chart.notes, chart.note_hash, chart.modified) == (NOTES, HASH, False)
    assert chart.grid.tempos == (Tempo(12.5, 172.662), Tempo(2000, 90, 3, 1.5))
    assert (chart.info.title, chart.info.preview_ms, chart.info.draft) == ("다섯", 400, True)
    assert document_from(chart).takes[0].presses == ((990, 2, 1040),)


def test_the_replay(files):
    replay = load_replay(files / "replay.json")
    assert (replay.conditions, replay.pauses) == (Conditions(("mirror", "random"), 1.25, 7), 2)
    assert judge_replay(load(files / "chart.note"), replay).score == 300_000


def test_the_replay_of_version_2(files):
    replay = load_replay(Path(__file__).parent / "fixtures" / "v2" / "replay.json")
    result = judge_replay(load(files / "chart.note"), replay)
    assert (replay.conditions.stage.start_hp, result.score, result.hp) == (40, 300_000, 57)


def test_the_precise_replay(files):
    replay = load_replay(Path(__file__).parent / "fixtures" / "v2" / "replay-precise.json")
    result = judge_replay(load(files / "chart.note"), replay)
    assert (result.score, result.accuracy, result.hp) == (180_000, 41.25, 188)


def test_the_settings(files):
    file = SettingsFile(Paths.under(files))
    settings = file.settings
    assert (settings.speed, settings.offset, settings.keys[4], settings.color_blind) == (
        3.5,
        -20,
        tuple("zxcv"),
        True,
    )
    assert file.take_notices() == []


@pytest.mark.parametrize("from_backup", [False, True])
def test_the_scores_and_their_backup(files, from_backup):
    scores = Profile(Paths.under(files / "new" if from_backup else files), pytest.fail)
    if from_backup:
        assert merge_backup(files / "backup.json", scores, Settings())[1]["speed"] == 3.5
    run = scores.runs.best(HASH, rate=1.25).run
    assert (run.result.score, run.pauses, run.conditions.rate) == (300_000, 2, 1.25)
    assert scores.runs.replay(run).inputs == load_replay(files / "replay.json").inputs
    assert (scores.song_offsets.get("song"), scores.cleared.get("tutorial")) == (-15, True)
    scores.close()


def test_the_journal(files):
    [found] = recoverable(files / "journals")
    assert found.document.chart.notes == (*NOTES, tap(3000, 1))


@pytest.mark.parametrize(
    ("name", "kind"), [("select.json", View), ("window.json", _WindowPlace), ("recent.json", _Recent)]
)
def test_a_remembered_place_opens_whole(name, kind):
    path = Path(__file__).parent / "fixtures" / "v1" / name
    opened = msgspec.json.decode(msgspec.json.encode(Remembered(path, kind).value))
    assert opened.items() >= msgspec.json.decode(path.read_bytes()).items()
