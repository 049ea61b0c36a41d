"""The game's rules: a result is a pure function of a chart and timed inputs."""

from take0.rules.conditions import Conditions
from take0.rules.judge import Input
from take0.rules.replay import Replay, autoplay, judge_replay, load_replay, save_replay
from take0.rules.result import Result

__all__ = [
    "Conditions",
    "Input",
    "Replay",
    "Result",
    "autoplay",
    "judge_replay",
    "load_replay",
    "save_replay",
]
