import json

import pytest

from take0.cli.config import main
from take0.files.errors import Take0Error
from take0.rules import autoplay, judge_replay
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import write_backup
from take0.store.profile.runs import StoredRun
from take0.store.settings.file import SettingsFile
from tests.builders import chart_of, tap

CHART = chart_of(tap(1000))


def machine(home, best, stage, **settings):
    scores = Profile(Paths.under(home), pytest.fail)
    scores.runs.add(StoredRun(result=judge_replay(CHART, autoplay(CHART))), autoplay(CHART))
    scores.event_bests["a"] = best
    scores.cleared[stage] = True
    scores.close()
    SettingsFile(Paths.under(home)).change(**settings)


@pytest.fixture
def backup(tmp_path, monkeypatch):
    machine(tmp_path / "other", 9, "one", speed=4, lane_cover=20, **{"keys.4": "z x c v"})
    with monkeypatch.context() as patch:
        patch.setenv("TAKE0_HOME", str(tmp_path / "other"))
        assert main(["export", str(tmp_path / "backup.json")]) == 0
    return tmp_path / "backup.json"


def test_merging_twice_loses_and_doubles_nothing(backup, home):
    machine(home, 5, "two", speed=3)
    assert main(["merge", str(backup)]) == main(["merge", str(backup)]) == 0
    scores, settings = Profile(Paths.under(home), pytest.fail), SettingsFile(Paths.under(home)).settings
    assert [scores.runs.replay(run) for run in scores.runs.history(CHART.note_hash)] == [autoplay(CHART)] * 2
    assert (scores.event_bests.get("a"), "one" in scores.cleared, "two" in scores.cleared) == (9, True, True)
    assert (settings.speed, settings.lane_cover, settings.keys[4]) == (3, 20, tuple("zxcv"))
    scores.close()


def test_a_damaged_backup_changes_nothing(backup, home, capsys):
    document = json.loads(backup.read_bytes())
    document["runs"][0][3] = "many"
    backup.write_text(json.dumps(document))
    assert main(["merge", str(backup)]) == 1
    assert "backup.json: the backup is damaged" in capsys.readouterr().err
    assert not home.exists()


def test_collections_and_hidden_songs_travel(tmp_path, home):
    theirs, ours = (Profile(Paths.under(folder), pytest.fail) for folder in (tmp_path / "other", home))
    theirs.hidden["dull"] = True
    theirs.collections.put("잭 / 7K", "one", True)
    ours.collections.put("잭 / 7K", "two", True)
    write_backup(tmp_path / "backup.json", theirs, SettingsFile(Paths.under(home)))
    assert main(["merge", str(tmp_path / "backup.json")]) == 0
    ours.refresh()
    assert (ours.hidden.keys_set(), ours.collections.songs("잭 / 7K")) == ({"dull"}, {"one", "two"})
    theirs.close()
    ours.close()


def test_unreadable_settings_are_not_exported_as_the_defaults(tmp_path, home):
    machine(home, 5, "two", speed=3)
    (home / "settings.toml").write_bytes(b"\0[[[")
    scores = Profile(Paths.under(home), pytest.fail)
    with pytest.raises(Take0Error, match=r"settings\.toml: can't be read, so nothing was exported"):
        write_backup(tmp_path / "backup.json", scores, SettingsFile(Paths.under(home)))
    assert not (tmp_path / "backup.json").exists()
    scores.close()


@pytest.mark.parametrize(
    ("own", "second_keys", "first_control"),
    [
        ({}, "q w e r", "button5"),
        ({"keys.4": "q s k l"}, "none none none none", "button5"),  # Q would have two jobs
        ({"second_keys.4": "z x c v", "pad.4": "up down a b x"}, "z x c v", "up"),
    ],
)
def test_pad_bindings_and_second_keys_travel_unless_they_clash(
    tmp_path, home, monkeypatch, own, second_keys, first_control
):
    machine(tmp_path / "other", 9, "one", **{"second_keys.4": "q w e r", "pad.4": "button5 button6 a b x"})
    with monkeypatch.context() as patch:
        patch.setenv("TAKE0_HOME", str(tmp_path / "other"))
        assert main(["export", str(tmp_path / "backup.json")]) == 0
    machine(home, 5, "two", **own)
    assert main(["merge", str(tmp_path / "backup.json")]) == 0
    settings = SettingsFile(Paths.under(home)).settings
    assert (" ".join(settings.second_keys[4]), settings.pad[4][0]) == (second_keys, first_control)
