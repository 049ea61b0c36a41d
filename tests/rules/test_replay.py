import json

import pytest
from hypothesis import given

from take0 import Take0Error
from take0.rules import Conditions, Input, Replay, autoplay, judge_replay, load_replay, save_replay
from take0.rules.conditions import StageRules
from tests.builders import chart_of, down, played_charts, tap, up


@given(played_charts())
def test_a_saved_replay_comes_back_whole(tmp_path, played):
    chart, inputs = played
    replay = Replay(inputs, chart.note_hash)
    save_replay(replay, tmp_path / "run.json")
    assert load_replay(tmp_path / "run.json") == replay


def test_only_inputs_are_required_and_they_may_be_untidy(tmp_path):
    path = tmp_path / "run.json"
    path.write_text('{"inputs": [[1560, "up", 0], ["1499.5", "down", "0"]]}', "utf-16")
    assert load_replay(path) == Replay((down(1500), up(1560)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{}", "no list"),
        ('{"inputs": [[1, "jump", 0]]}', "input 1 should be"),
        ('{"inputs": [[1, "down"]]}', "input 1 should be"),
        ('{"inputs": [[NaN, "fever"]]}', "should be a number"),
        ('{"game": "crypt", "inputs": []}', "for the game"),
        ('{"ruleset": "lenient", "inputs": []}', "isn't a ruleset"),
        ('{"rules_version": 2, "inputs": []}', "version 2 of its rules"),
        ('{"stage": {"start_hp": 0}, "inputs": []}', "start_hp should be from 1 to 200"),
        ('{"stage": {"luck": 1}, "inputs": []}', "should be an object with"),
        ('{"version": 99, "inputs": []}', "newer version"),
    ],
)
def test_a_broken_replay_names_the_file_and_the_cause(tmp_path, text, cause):
    (tmp_path / "run.json").write_text(text)
    with pytest.raises(Take0Error, match=rf"run\.json: .*{cause}"):
        load_replay(tmp_path / "run.json")


def test_a_replay_for_another_chart_is_refused():
    with pytest.raises(Take0Error, match="another chart"):
        judge_replay(chart_of(tap(1)), autoplay(chart_of(tap(2))))
    with pytest.raises(Take0Error, match="lane 4"):
        judge_replay(chart_of(tap(1)), Replay((down(1, 4),)))


def test_a_replay_names_its_game_and_rules(tmp_path):
    save_replay(Replay(()), tmp_path / "run.json")
    saved = json.loads((tmp_path / "run.json").read_text())
    assert (saved["game"], saved["ruleset"], saved["rules_version"]) == ("lanes", "classic", 1)


def test_a_course_stage_is_judged_again_from_its_own_start(tmp_path):
    chart = chart_of(tap(1000), tap(2000), tap(3000))
    stage = Conditions(stage=StageRules(start_hp=12, break_hp=18))
    save_replay(Replay((down(1000), up(1050), down(3000)), conditions=stage), tmp_path / "run.json")
    result = judge_replay(chart, load_replay(tmp_path / "run.json"))
    assert (result.rank(), result.hp, result.counts["awesome"]) == ("F", 0, 1)


@given(played_charts())
def test_inputs_may_be_given_lane_by_lane(played):
    chart, _ = played
    inputs = [event for event in autoplay(chart).inputs if event.action != "fever"]
    by_lane = sorted(inputs, key=lambda event: event.lane)
    assert judge_replay(chart, Replay(by_lane)).score == 300_000


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Conditions(("miror",)), "isn't a mod"),
        (lambda: Conditions(("no-fail", "sudden-death")), "can't go together"),
        *((lambda rate=rate: Conditions(rate=rate), "rate should be") for rate in (0, -1, float("nan"), "1")),
        (lambda: Conditions(seed="x"), "seed should be"),
        (lambda: Replay((Input(5, "press", 0),)), "Input 1 should be"),
        (lambda: Replay((down(1), Input(float("inf"), "up", 0))), "time of input 2"),
        (lambda: Replay((), conditions=("mirror",)), "should be Conditions"),
        (lambda: Replay((), pauses=-1), "0 or more"),
    ],
)
def test_the_public_types_check_what_they_are_given(make, cause):
    with pytest.raises(Take0Error, match=cause):
        make()


def test_mods_are_the_same_however_they_are_spelt():
    assert Conditions(["No Fail", "mirror"]) == Conditions(("mirror", "no-fail"))
    assert Conditions("mirror").mods == ("mirror",)
