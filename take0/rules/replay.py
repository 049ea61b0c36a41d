"""Replays: the inputs of a run, their JSON form, and autoplay."""

import json
import os
from dataclasses import asdict, dataclass, field
from itertools import zip_longest
from pathlib import Path

from take0.chart.grid import round_ms
from take0.chart.model import MAX_TIME_MS, Chart, short_hash
from take0.files.disk import MEGABYTE, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import JsonObject, as_number, as_text, as_whole, encode, read_object
from take0.rules.judge import Input as Input
from take0.rules.judge import Judge
from take0.rules.mods import Conditions
from take0.rules.result import Result
from take0.rules.ruleset import FULL_GAUGE, Ruleset

FORMAT_VERSION = 1
MAX_FILE_BYTES = 32 * MEGABYTE
MAX_INPUTS = 1_200_000  # two for each note of the largest chart, and some to spare
_AUTO_TAP_MS = 60  # long enough for the key beam to show


@dataclass(frozen=True)
class Replay:
    """Inputs in order of time. An empty `chart_hash` fits any chart."""

    inputs: tuple[Input, ...]
    chart_hash: str = ""
    conditions: Conditions = field(default_factory=Conditions)
    pauses: int = 0

    def check_fits(self, chart: Chart) -> None:
        if self.chart_hash and self.chart_hash != chart.note_hash:
            theirs, ours = short_hash(self.chart_hash), short_hash(chart.note_hash)
            raise Take0Error(f"this replay is for another chart (hash {theirs}, not {ours})")
        for event in self.inputs:
            if event.action != "fever" and not 0 <= event.lane < chart.keys:
                raise Take0Error(f"the replay uses lane {event.lane}; the chart has 0 to {chart.keys - 1}")


def judge_replay(chart: Chart, replay: Replay) -> Result:
    """Judge a whole run. Raises Take0Error if the replay is for another chart."""
    replay.check_fits(chart)
    return run_through(judge_for(chart, replay.conditions), replay.inputs).result()


def judge_for(chart: Chart, conditions: Conditions, ruleset: Ruleset | None = None) -> Judge:
    return Judge(conditions.chart_for(chart), ruleset or conditions.ruleset(), chart.note_hash)


def run_through(judge: Judge, inputs: tuple[Input, ...]) -> Judge:
    for event in inputs:
        judge.apply(event)
    judge.finish()
    return judge


def autoplay(chart: Chart, conditions: Conditions | None = None) -> Replay:
    """Every note exactly on time, and fever last in each millisecond that leaves the gauge full."""
    conditions = conditions or Conditions()
    played, inputs = conditions.chart_for(chart), []
    for lane in played.lanes:
        for note, following in zip_longest(lane, lane[1:]):
            gap_ms = following.time_ms - note.time_ms if following else 2 * _AUTO_TAP_MS
            up_ms = note.end_ms if note.is_hold else note.time_ms + min(_AUTO_TAP_MS, gap_ms // 2)
            inputs += [Input(note.time_ms, "down", note.lane), Input(up_ms, "up", note.lane)]
    judge = run_through(Judge(played, Ruleset(auto_fever_gauge=FULL_GAUGE)), _in_order(inputs))
    inputs += [Input(change.time_ms, "fever") for change in judge.tier_changes if change.tier > 1]
    return Replay(_in_order(inputs), chart.note_hash, conditions)


def load_replay(path: str | os.PathLike[str]) -> Replay:
    with blaming(Path(path)):
        return replay_from_json(read_object(Path(path), "a replay", MAX_FILE_BYTES))


def save_replay(replay: Replay, path: str | os.PathLike[str]) -> None:
    write_atomically(Path(path), encode(json.dumps(replay_to_json(replay)) + "\n"))


def replay_from_json(document: JsonObject) -> Replay:
    rows = document.get("inputs")
    if not isinstance(rows, list):
        raise Take0Error('this isn\'t a replay: it has no list of "inputs"')
    if as_number(document.get("version") or 1, "version") > FORMAT_VERSION:
        raise Take0Error("this replay is from a newer version of Take 0")
    if len(rows) > MAX_INPUTS:
        raise Take0Error(f"the replay has more than the limit of {MAX_INPUTS:,} inputs")
    inputs = [_read_input(row, f"input {number}") for number, row in enumerate(rows, 1)]
    pauses = max(0, as_whole(document.get("pauses") or 0, "pauses"))
    return Replay(
        _in_order(inputs), as_text(document.get("chart_hash")).lower(), conditions_from_json(document), pauses
    )


def replay_to_json(replay: Replay) -> JsonObject:
    rows = [list(event[:2] if event.action == "fever" else event) for event in replay.inputs]
    head = {"version": FORMAT_VERSION, "chart_hash": replay.chart_hash, "pauses": replay.pauses}
    return head | asdict(replay.conditions) | {"inputs": rows}


def conditions_from_json(document: JsonObject) -> Conditions:
    mods, rate = document.get("mods") or [], document.get("rate")
    if not isinstance(mods, list):
        raise Take0Error('"mods" should be a list of names')
    rate = 1.0 if rate is None else as_number(rate, "rate")
    return Conditions.checked(map(as_text, mods), rate, as_whole(document.get("seed") or 0, "seed"))


def _in_order(inputs: list[Input]) -> tuple[Input, ...]:
    return tuple(sorted(inputs, key=lambda event: event.time_ms))  # stable, so arrival order stays


def _read_input(row: object, name: str) -> Input:
    if isinstance(row, list) and len(row) in (2, 3):
        time_ms = round_ms(as_number(row[0], f"the time of {name}"))
        if abs(time_ms) > 2 * MAX_TIME_MS:
            raise Take0Error(f"the time of {name} lies far outside any song")
        action = as_text(row[1]).lower()
        if action == "fever":
            return Input(time_ms, "fever")
        if action in ("down", "up") and len(row) == 3:
            lane = as_whole(row[2], f"the lane of {name}")
            return Input(time_ms, "down" if action == "down" else "up", lane)
    raise Take0Error(f'{name} should be [time, "down", lane], [time, "up", lane] or [time, "fever"]')
