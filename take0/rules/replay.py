"""Replays: the inputs of a run, their JSON form, and autoplay."""

import json
import os
from dataclasses import asdict, dataclass, field, replace
from itertools import zip_longest
from pathlib import Path

from take0.chart.grid import round_ms
from take0.chart.model import MAX_TIME_MS, Chart, short_hash
from take0.files.disk import MEGABYTE, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import JsonObject, as_number, as_text, as_whole, encode, quoted, read_object
from take0.rules.conditions import Conditions, StageRules
from take0.rules.judge import Input, Judge
from take0.rules.result import Result
from take0.rules.ruleset import CLASSIC, FULL_GAUGE, RULESETS, Ruleset

FORMAT_VERSION = 2
GAME = "lanes"
MAX_FILE_BYTES = 32 * MEGABYTE
MAX_INPUTS = 1_200_000  # two for each note of the largest chart, and some to spare
_AUTO_TAP_MS = 60  # long enough for the key beam to show


@dataclass(frozen=True)
class Replay:
    """All that is needed beside the chart to judge a run again. An empty `chart_hash` fits any chart.

    The inputs are put in order of time, and those of one millisecond keep their order.
    Raises Take0Error for one that isn't an input.
    """

    inputs: tuple[Input, ...]
    chart_hash: str = ""
    conditions: Conditions = field(default_factory=Conditions)
    pauses: int = 0
    auto: bool = False  # the game played it

    def __post_init__(self) -> None:
        inputs = [_as_input(row, number) for number, row in enumerate(self.inputs, 1)]
        object.__setattr__(self, "inputs", _in_order(inputs))
        if not isinstance(self.conditions, Conditions):
            raise Take0Error(f"a replay's conditions should be Conditions, not {quoted(self.conditions)}")
        if as_whole(self.pauses, "pauses") < 0:
            raise Take0Error(f"pauses should be 0 or more, not {self.pauses}")

    def under(self, ruleset_name: str) -> "Replay":
        """The same inputs, to be judged by another ruleset."""
        return replace(self, conditions=self.conditions.under(ruleset_name))

    def check_fits(self, chart: Chart) -> None:
        if self.chart_hash and self.chart_hash != chart.note_hash:
            theirs, ours = short_hash(self.chart_hash), short_hash(chart.note_hash)
            raise Take0Error(f"this replay is for another chart (hash {theirs}, not {ours})")
        for event in self.inputs:
            if event.action != "fever" and not 0 <= event.lane < chart.keys:
                raise Take0Error(f"the replay uses lane {event.lane}; the chart has 0 to {chart.keys - 1}")


def judge_replay(chart: Chart, replay: Replay) -> Result:
    """Judge a whole run. Raises Take0Error if the replay is for another chart."""
    return judged(chart, replay).result()


def judged(chart: Chart, replay: Replay) -> Judge:
    """The judge at the end of a run, with each of its verdicts."""
    replay.check_fits(chart)
    return run_through(judge_for(chart, replay.conditions), replay.inputs)


def judge_for(chart: Chart, conditions: Conditions) -> Judge:
    return Judge(conditions.chart_for(chart), conditions.ruleset(), chart.note_hash)


def run_through(judge: Judge, inputs: tuple[Input, ...]) -> Judge:
    for event in inputs:
        judge.apply(event)
    judge.finish()
    return judge


def autoplay(chart: Chart, conditions: Conditions | None = None) -> Replay:
    """Make a replay that hits every note on time, and starts fever as soon as the gauge is full."""
    conditions = conditions or Conditions()
    played = conditions.chart_for(chart)
    inputs = []
    for lane in played.lanes:
        for note, following in zip_longest(lane, lane[1:]):
            gap_ms = following.time_ms - note.time_ms if following else 2 * _AUTO_TAP_MS
            up_ms = note.end_ms if note.is_hold else note.time_ms + min(_AUTO_TAP_MS, gap_ms // 2)
            inputs += [Input(note.time_ms, "down", note.lane), Input(up_ms, "up", note.lane)]
    judge = run_through(Judge(played, Ruleset(auto_fever_gauge=FULL_GAUGE)), _in_order(inputs))
    inputs += [Input(change.time_ms, "fever") for change in judge.tier_changes if change.tier > 1]
    return Replay(tuple(inputs), chart.note_hash, conditions, auto=True)


def load_replay(path: str | os.PathLike[str]) -> Replay:
    with blaming(Path(path)):
        return replay_from_json(read_object(Path(path), "a replay", MAX_FILE_BYTES))


def save_replay(replay: Replay, path: str | os.PathLike[str]) -> None:
    write_atomically(Path(path), encode(json.dumps(replay_to_json(replay)) + "\n"))


def replay_from_json(document: JsonObject) -> Replay:
    """Read a replay. Only "inputs" is required. Version 1 named no game or rules: it means Classic lanes."""
    rows = document.get("inputs")
    if not isinstance(rows, list):
        raise Take0Error('this isn\'t a replay: it has no list of "inputs"')
    if as_number(document.get("version") or 1, "version") > FORMAT_VERSION:
        raise Take0Error("this replay is from a newer version of Take 0")
    if as_text(document.get("game")).lower() not in ("", GAME):
        raise Take0Error(f"this replay is for the game {quoted(document['game'])}, not for a chart")
    if len(rows) > MAX_INPUTS:
        raise Take0Error(f"the replay has more than the limit of {MAX_INPUTS:,} inputs")
    conditions = conditions_from_json(document)
    rules_version = as_whole(document.get("rules_version") or 1, "rules_version")
    if rules_version != RULESETS[conditions.ruleset_name].version:
        raise Take0Error(f"this replay needs version {rules_version} of its rules, from a newer Take 0")
    chart_hash = as_text(document.get("chart_hash")).lower()
    pauses = max(0, as_whole(document.get("pauses") or 0, "pauses"))
    return Replay(tuple(rows), chart_hash, conditions, pauses, auto=document.get("auto") is True)


def replay_to_json(replay: Replay) -> JsonObject:
    rows = [list(event[:2] if event.action == "fever" else event) for event in replay.inputs]
    head = {"version": FORMAT_VERSION, "game": GAME, "chart_hash": replay.chart_hash}
    rules = {"rules_version": replay.conditions.ruleset().version, **conditions_to_json(replay.conditions)}
    return head | rules | {"pauses": replay.pauses, "auto": replay.auto, "inputs": rows}


def conditions_from_json(document: JsonObject) -> Conditions:
    mods, rate, stage = document.get("mods") or [], document.get("rate"), document.get("stage")
    if not isinstance(mods, list):
        raise Take0Error('"mods" should be a list of names')
    if stage is not None and not (isinstance(stage, dict) and stage.keys() <= vars(StageRules()).keys()):
        raise Take0Error(f'"stage" should be an object with {", ".join(vars(StageRules()))}')
    rate = 1.0 if rate is None else as_number(rate, "rate")
    return replace(
        Conditions.checked(map(as_text, mods), rate, as_whole(document.get("seed") or 0, "seed")),
        ruleset_name=as_text(document.get("ruleset")).lower() or CLASSIC,
        stage=StageRules(**{name: as_whole(stage[name], name) for name in stage}) if stage else None,
    )


def conditions_to_json(conditions: Conditions) -> JsonObject:
    document = asdict(conditions)
    return {"ruleset": document.pop("ruleset_name"), **document}


def _in_order(inputs: list[Input]) -> tuple[Input, ...]:
    return tuple(sorted(inputs, key=lambda event: event.time_ms))


def _as_input(row: object, number: int) -> Input:
    """An Input, or a row of a replay's file as people write it."""
    if type(row) is list and len(row) == 3:  # first the rows that the game writes, as there are millions
        time_ms, action, lane = row
        if type(time_ms) is type(lane) is int and action in ("down", "up") and abs(time_ms) <= MAX_TIME_MS:
            return Input(time_ms, action, lane)
    match row:
        case Input(int(), "down" | "up" | "fever", int()):
            return row
        case [time, action, *rest] if len(rest) <= 1:
            time_ms = round_ms(as_number(time, f"the time of input {number}"))
            if abs(time_ms) > 2 * MAX_TIME_MS:
                raise Take0Error(f"the time of input {number} lies far outside any song")
            action = as_text(action).lower()
            if action == "fever":
                return Input(time_ms, "fever")
            if action in ("down", "up") and rest:
                lane = as_whole(rest[0], f"the lane of input {number}")
                return Input(time_ms, "down" if action == "down" else "up", lane)
    raise Take0Error(f'input {number} should be [time, "down", lane], [time, "up", lane] or [time, "fever"]')
