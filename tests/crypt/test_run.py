import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from take0 import Take0Error
from take0.cli.play import main
from take0.crypt.bots import CarefulBot, play
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse, playable_bpm
from take0.crypt.replay import load_crypt_replay, replay_from_json, replay_to_json
from take0.crypt.reports import result_json
from take0.crypt.run import CARD_BEATS, CryptRun, Press, judged
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup, write_backup
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import Settings
from tests.crypt.scenes import scene

SAMPLE = Path(__file__).parents[1] / "fixtures" / "v1" / "crypt-replay.json"


def after_holds(*errors_ms, bpm=174, dancer="Harrow"):
    """Each error is a beat's: one press, several, or none."""
    run = CryptRun(1, Pulse(0, 0, bpm))
    run.world = scene("@", dancer=dancer)
    for number, errors in enumerate(errors_ms):
        beat_ms = round(run.time_of(CARD_BEATS + number * run.beat_step))
        for error_ms in errors:
            run.press(Press(beat_ms + error_ms, Act.HOLD))
        run.advance(beat_ms + 60)
    return run


@pytest.mark.parametrize(
    ("errors_ms", "chain"),
    [([-42], 3), ([42], 3), ([-45], 1), ([45], 1), ([], 1), ([-9, 9], 1), ([-99, 0], 2)],
)
def test_the_window_is_86_ms_at_174_bpm(errors_ms, chain):
    run = after_holds([0], errors_ms, [0])
    assert (run.world.bee.chain, run.beats) == (chain, 3)


def test_fever_has_a_turn_between_the_beats():
    run = after_holds([0], [0], [0], [0], dancer="Fever")
    assert (run.world.bee.chain, run.beat) == (4, CARD_BEATS + 2)


@given(st.lists(st.tuples(st.sampled_from(Act), st.integers(-60, 60)), max_size=30))
@settings(max_examples=20)
def test_early_and_late_presses_lead_to_the_same_state(presses):
    exact, loose = CryptRun(5), CryptRun(5)
    for act, error_ms in presses:
        exact.press(Press(round(exact.time_of(exact.beat)), act))
        loose.press(Press(round(loose.time_of(loose.beat)) + error_ms, act))
    assert exact.world == loose.world


@given(st.lists(st.tuples(st.sampled_from([*Act, 70, 124.5, 190]), st.integers(0, 700)), max_size=60))
@settings(max_examples=30)
def test_a_replay_gives_the_live_state_whatever_the_tempo_did(steps):
    run = CryptRun(2, Pulse(0, 0, 120))
    for step, wait_ms in steps:
        run.advance(run.time_ms + wait_ms)
        if isinstance(step, Act):
            run.press(Press(run.time_ms, step))
        else:
            beat = run.first_free_beat
            run.retime(Pulse(beat, run.time_of(beat) + wait_ms / 10, step, is_seam=wait_ms % 2 == 0))
    again = judged(replay_from_json(json.loads(json.dumps(replay_to_json(run.replay())))))
    assert (again.world, again.beats) == (run.world, run.beats)


def test_a_songs_tempo_is_halved_or_doubled_into_range():
    assert [playable_bpm(bpm) for bpm in (34, 70, 190, 200, 400)] == [136, 70, 190, 100, 100]


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"seed": 1, "inputs": [[0, "down", 2]]}, "Input 1 should be"),
        ({"inputs": []}, 'no "seed"'),
        ({"seed": 1, "inputs": [], "rules_version": 2}, "newer version"),
        ({"seed": 1, "inputs": [], "tempos": [[0, 0, 10, 0, False]]}, "70 to 190"),
        ({"seed": 1, "inputs": [], "tempos": [[0, 0, 99, 0, False], [1, 9000, 99, 0, False]]}, "follow on"),
    ],
)
def test_a_bad_replay_is_refused_with_its_cause(document, cause):
    with pytest.raises(Take0Error, match=cause):
        replay_from_json(document)


def test_the_command_line_plays_saves_and_judges_again(tmp_path, capsys):
    saved, common = str(tmp_path / "run.json"), ["--crypt", "--headless", "--json"]
    assert main([*common, "--seed", "3", "--auto", "--floors", "2", "--save-replay", saved]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["floor"], result["died"], result["parts"]["floors"]) == (2, False, 450)
    assert sum(result["parts"].values()) == result["score"]
    assert main([*common, "--replay", saved]) == 0
    assert json.loads(capsys.readouterr().out) == result


def test_the_released_sample_gives_its_result_for_ever():
    assert result_json(judged(load_crypt_replay(SAMPLE))) == json.loads(SAMPLE.read_text())["expected"]


def test_bests_and_a_left_run_travel_in_a_backup(tmp_path):
    finished = play(CryptRun(3, floors=1), CarefulBot())
    left, bot = CryptRun(3), CarefulBot()
    while left.world.floor.number == 1 or left.beat < left.first_beat + 3:
        left.press(Press(round(left.time_of(left.beat)), bot(left.world)))
    one, other = (Profile(Paths.under(tmp_path / name), pytest.fail) for name in "ab")
    assert one.crypt.keep(finished) == 1
    one.crypt.leave(left)
    one.crypt.keep(CryptRun(4))  # another run's end leaves it alone
    one.crypt.meet({"Husk"})
    write_backup(tmp_path / "backup.json", one, SettingsFile(Paths.under(tmp_path / "a")))
    merge_backup(tmp_path / "backup.json", other, Settings())
    assert judged(other.crypt.bests()[0].replay()).world == finished.world
    resumed = judged(other.crypt.left_run().replay()).world
    assert (resumed.floor.number, resumed.at, resumed.bee) == (2, resumed.floor.start, finished.world.bee)
    assert other.crypt.met() == {"Husk"}
    one.close()
    other.close()


def test_the_released_backup_with_a_crypt_run_opens_whole(tmp_path):
    profile = Profile(Paths.under(tmp_path), pytest.fail)
    _, settings = merge_backup(SAMPLE.with_name("backup-with-crypt.json"), profile, Settings())
    [best] = profile.crypt.bests()
    assert (best.score, judged(best.replay()).world.bee.score) == (210, 210)
    assert (profile.crypt.met(), profile.crypt_tempos.get("song").tempos[0].bpm) == ({"Husk"}, 133.5)
    assert (settings["ruleset"], settings["7k.speed"], settings["second_keys.4"][0]) == (
        "precise",
        3.3,
        "left",
    )
    profile.close()
