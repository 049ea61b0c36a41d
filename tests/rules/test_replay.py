import pytest
from hypothesis import given

from take0 import Take0Error
from take0.rules import Replay, autoplay, judge_replay, load_replay, save_replay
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
