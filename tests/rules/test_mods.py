import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from take0 import Take0Error
from take0.chart import save
from take0.cli.play import main
from take0.rules import Conditions, Replay, autoplay, judge_replay, load_replay, save_replay
from take0.rules.conditions import MODS, RATES
from take0.rules.ruleset import Judgment
from take0.rules.run import Run
from tests.builders import chart_of, charts, down, hold, played_charts, tap


@st.composite
def any_conditions(draw):
    conditions = Conditions((), draw(st.sampled_from(RATES)), draw(st.integers(0, 2**31)))
    for mod in draw(st.lists(st.sampled_from(list(MODS)), max_size=4)):
        conditions = conditions.toggled(mod)
    return conditions


def state(judge):
    lanes = [(lane.index, lane.down, lane.holding) for lane in judge.lanes]
    return judge.result(), judge.verdicts, judge.gauge, judge.tier, judge.combo, lanes


@given(played_charts(), any_conditions())
def test_a_saved_replay_gives_the_same_result(tmp_path, played, conditions):
    chart, inputs = played
    run = Run(chart, conditions=conditions)
    for event in inputs:
        run.advance(event.time_ms - 3, [])
        run.play(event)
    run.judge.finish()
    save_replay(run.replay(), tmp_path / "run.json")
    assert judge_replay(chart, load_replay(tmp_path / "run.json")) == run.judge.result()


@given(played_charts(), any_conditions(), st.lists(st.floats(0, 1.1), min_size=1, max_size=4))
def test_seeking_gives_the_state_that_playing_gives(played, conditions, shares):
    chart, inputs = played
    sought, watched = (Run(chart, Replay(inputs, conditions=conditions)) for _ in range(2))
    for share in shares:
        sought.seek(target_ms := int(share * chart.end_ms))
    for time_ms in (*range(-500, target_ms, 97), target_ms):
        watched.advance(time_ms, [])
    assert state(sought.judge) == state(watched.judge)


@given(charts(), any_conditions())
def test_autoplay_is_perfect_under_any_conditions(chart, conditions):
    result = judge_replay(chart, autoplay(chart, conditions))
    assert (
        result.counts[Judgment.AWESOME]
        == sum(result.counts.values())
        == conditions.chart_for(chart).judgment_count
    )
    assert result.chart_hash == chart.note_hash


@pytest.mark.parametrize(
    ("rate", "song_ms", "judgment"),
    [(2, 100, "awesome"), (2, 101, "cool"), (0.5, 25, "awesome"), (0.5, 26, "cool"), (0.5, 126, "break")],
)
def test_windows_stay_the_same_in_real_time(rate, song_ms, judgment):
    result = judge_replay(
        chart_of(tap(1000)), Replay((down(1000 + song_ms),), conditions=Conditions(rate=rate))
    )
    assert result.counts[judgment] == 1
    assert result.errors_ms == (() if judgment == "break" else (round(song_ms / rate),))


def test_what_each_mod_changes():
    chart = chart_of(*(tap(1000 + 10 * n) for n in range(45)), hold(5000, 6000, 1))
    assert Conditions(("mirror", "no-holds")).chart_for(chart).notes[-2:] == (tap(1440, 3), tap(5000, 2))
    assert len({Conditions(("random",), seed=seed).chart_for(chart).notes for seed in range(60)}) == 12
    breaks = [
        judge_replay(chart, Replay((), conditions=Conditions(mods))).counts["break"]
        for mods in ((), ("no-fail",), ("sudden-death",))
    ]
    assert breaks == [20, 46, 1]
    plain = tuple(event for event in autoplay(chart).inputs if event.action != "fever")
    assert judge_replay(chart, Replay(plain, conditions=Conditions(("auto-fever",)))) == judge_replay(
        chart, autoplay(chart)
    )


@pytest.mark.parametrize(
    ("mods", "rate"), [(["warp"], 1), (["no-fail", "sudden-death"], 1), ([], 2.05), ([], 1.02)]
)
def test_impossible_conditions_are_refused(mods, rate):
    with pytest.raises(Take0Error):
        Conditions.checked(mods, rate)


def test_a_saved_replay_carries_its_mods_and_rate(tmp_path, capsys):
    save(chart_of(tap(500), tap(900, 1)), tmp_path / "a.note")
    common, replay = [str(tmp_path / "a.note"), "--headless", "--json"], str(tmp_path / "r.json")
    main([*common, "--auto", "--mod", "random", "--mod", "mirror", "--rate", "1.5", "--save-replay", replay])
    main([*common, "--replay", replay])
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    assert (second["score"], second["mods"], second["rate"]) == (300_000, ["mirror", "random"], 1.5)
