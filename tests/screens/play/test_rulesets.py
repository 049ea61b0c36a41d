import pytest

from take0.rules import Conditions
from take0.screens.make.home import HomeScreen
from take0.screens.make.transfer import ReportScreen
from take0.screens.play.results.screen import ResultsScreen
from take0.store.profile import Profile
from take0.store.settings.file import SettingsFile
from take0.ui.widgets.dialog import Dialog
from take0.ways.free import FreePlay
from tests.builders import chart_of, tap
from tests.windowed import song_folder

CHART = chart_of(tap(500), tap(1000), tap(1500), tap(2500))
OSU = "osu file format v14\n[General]\nMode: 3\n[Metadata]\nTitle:{}\n[Difficulty]\nCircleSize:4\n"
OSU += "[TimingPoints]\n0,500,4,1,0,100,1,0\n[HitObjects]\n64,192,{},1,0,0:0:0:0:\n"


@pytest.fixture
def play(driver, tmp_path):
    path = song_folder(tmp_path / "A - B", CHART)

    def play(late_ms, rate=1.0):
        """Skip the first note and hit the rest."""
        driver.program.play(FreePlay(path=path, conditions=Conditions(rate=rate)))
        driver.wait(60)
        for note in CHART.notes[1:]:
            # The song's clock stands until its decoder is ready, so one wait may fall short.
            while (left_ms := note.time_ms + late_ms - driver.top.transport.time_ms(driver.wall_s)) > 0.1:
                driver.wait(left_ms / rate, 250)
            driver.press("d")
        driver.wait(6000, 500)
        assert isinstance(driver.top, ResultsScreen)
        return driver.top

    return play


def before_results(drawn):
    return set(drawn[: drawn.index("RESULTS")])


def test_classic_shows_the_figures_with_breaks_beside_those_without(play, drawn):
    play(0)
    assert {"100.00%", "50.00%", "WITH BREAKS"} <= before_results(drawn)
    assert {"SSS", "B WITH BREAKS"} <= set(drawn)


def test_the_hud_follows_rank_counts_breaks(driver, play, drawn):
    driver.program.preferences.change(rank_counts_breaks=True)
    play(0)
    assert before_results(drawn) & {"100.00%", "50.00%", "WITH BREAKS"} == {"50.00%"}


def test_a_run_can_be_seen_under_the_other_ruleset_and_nothing_is_stored(driver, play, drawn):
    results = play(45)
    classic = results.result
    driver.press("u")
    assert {"43.75%", "PLAYED UNDER CLASSIC, SEEN UNDER PRECISE"} <= set(drawn)
    driver.press("u")
    assert (results.result, len(driver.program.profile.runs.all())) == (classic, 1)


def test_each_ruleset_and_rate_has_its_own_best(driver, play):
    program = driver.program
    play(0)
    program.preferences.change(ruleset="precise")
    assert play(20).remarks[0][0] == "FIRST CLEAR: NEW RECORD"
    assert play(0).remarks[0][0] == "NEW RECORD  +0"  # the same score, more exactly
    assert play(0, 0.5).remarks[0][0] == "FIRST CLEAR AT 0.5×: NEW RECORD"
    reopened = Profile(program.paths, pytest.fail)
    bests = [reopened.runs.bests(*key) for key in (("classic", 1), ("precise", 1), ("precise", 0.5))]
    assert [best[CHART.note_hash].run.result.accuracy for best in bests] == [100, 62.5, 62.5]
    assert reopened.runs.bests("classic", 0.5) == {}
    reopened.close()


def test_the_flag_lasts_until_the_setting_is_changed_and_is_not_stored(driver, play):
    preferences = driver.program.preferences
    preferences.flag_ruleset("precise")
    preferences.change(speed=3)
    assert play(0).run.conditions.ruleset_name == "precise"
    preferences.flush()
    assert SettingsFile(driver.program.paths).settings.ruleset == "classic"
    preferences.change(ruleset="classic")
    assert preferences.settings.ruleset == "classic"


@pytest.mark.parametrize(("keys", "ruleset"), [(["escape"], "classic"), (["down", "enter"], "precise")])
def test_precise_is_offered_at_the_first_import_only(driver, tmp_path, keys, ruleset):
    driver.app.push(driver.program.select_screen())
    for number in (1, 2):
        (tmp_path / f"{number}.osu").write_text(OSU.format(number, 500 * number))
    driver.drop(tmp_path / "1.osu")
    assert isinstance(driver.top, Dialog)
    driver.press(*keys, "escape")
    driver.drop(tmp_path / "2.osu")
    assert isinstance(driver.top, ReportScreen)
    assert driver.program.preferences.settings.ruleset == ruleset


def test_an_import_in_the_editor_leaves_the_offer_for_the_game(driver, tmp_path):
    driver.app.push(HomeScreen(driver.program.studio))
    (tmp_path / "1.osu").write_text(OSU.format(1, 500))
    driver.drop(tmp_path / "1.osu")
    assert isinstance(driver.top, ReportScreen) and driver.top.report.converted
    assert not driver.program.preferences.settings.ruleset_asked
