import io
import threading

import pytest

from take0.chart import save
from take0.cli import play
from tests.builders import chart_of, tap
from tests.program import Program

CHARTS = 100


@pytest.fixture
def charts_read(home, monkeypatch):
    """The player's charts that have been opened so far. They lie on a disk that takes 0.2 s for each."""
    for number in range(CHARTS):
        save(chart_of(tap(1000 + number), title="zzz"), home / "songs" / f"{number}.note")
    opened, real_open = set(), io.open

    def slow_open(file, *arguments, **options):
        if str(file).startswith(str(home / "songs")) and str(file).endswith(".note"):
            opened.add(file)
            threading.Event().wait(0.2)
        return real_open(file, *arguments, **options)

    monkeypatch.setattr(io, "open", slow_open)
    monkeypatch.setattr("builtins.open", slow_open)
    return opened


@pytest.mark.parametrize(
    "keys",
    ["enter enter", "down enter enter", "down down down enter"],
    ids=["free play", "tutorial", "event"],
)
def test_the_scan_waits_while_a_song_is_played_and_goes_on_after_it(charts_read, keys):
    with Program(play.main) as game:
        for key in ["enter", *keys.split()]:  # the first skips the calibration
            game.wait(1)
            game.press(key)
        game.wait(1)
        before = len(charts_read)
        assert 0 < before < CHARTS
        game.wait(2)
        assert len(charts_read) == before
        game.press("escape")
        game.press("backspace")
        game.wait(2)
        assert len(charts_read) > before
