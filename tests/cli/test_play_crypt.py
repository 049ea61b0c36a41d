import json
import threading

from take0.cli import play
from take0.crypt import bots
from tests.program import Program


def test_the_window_opens_while_the_bot_still_plans_its_run(monkeypatch, drawn, capsys):
    may_plan, real_play = threading.Event(), bots.play
    monkeypatch.setattr(bots, "play", lambda *given: may_plan.wait(5) and real_play(*given))
    with Program(play.main, "--crypt", "--auto", "--seed", 3, "--floors", 1, "--json") as game:
        game.wait_for(lambda: "The bot is finding its way" in drawn, 2)
        may_plan.set()
        game.wait_for(lambda: any("Autoplay" in text for text in drawn))
        game.press("enter")
        game.finish()
    assert json.loads(capsys.readouterr().out)["seed"] == 3


def test_the_bot_reports_each_floor():
    shares = []
    bots.autoplay(1, 2, progress=shares.append)
    assert sorted(set(shares)) == [0, 0.5]
