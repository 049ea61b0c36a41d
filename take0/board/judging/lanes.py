"""Judging a run of a chart."""

from functools import cache

import numpy as np

from take0.board.judging.copies import marks_of, packed_errors
from take0.board.judging.hands import MISSED, Errors, check_press_rate, check_spread
from take0.board.judging.judged import ChartFacts, Graph, Judged, LaneFacts
from take0.board.judging.limits import MAX_HOLD_MINUTES, MAX_INPUTS, MAX_NOTES, check_limit
from take0.board.judging.packing import digest_of, packed, thinned
from take0.board.refusal import Refusal
from take0.chart import Chart, load
from take0.chart.notefile import from_json
from take0.files.jsonfile import JsonObject
from take0.modes.events import EVENTS, Event
from take0.rules import Replay
from take0.rules.conditions import MODS
from take0.rules.judge import Judge
from take0.rules.ranking import Standing, standing_of
from take0.rules.replay import judged, replay_from_json, replay_to_json
from take0.rules.ruleset import MAX_HP, Judgment

MAX_TITLE_CHARS = 200
_MOST_PRESSES_IN_A_LANE = 30  # a second; a lane can have two keys, and the fastest jacks are about 15
_MOST_PAUSES = 9999  # that are shown
_READ_KEYS = (
    "KEYMODE",
    "BPM",
    "NOTEDATA",
    "NOTE_HASH",
    "SONG_NAME",
    "SONG_ARTIST",
    "DIFFICULTY_NAME",
    "AUTHOR",
)
_UNRANKED = {
    Standing.AUTOPLAY: "autoplay isn't ranked",
    Standing.COURSE: "a stage of a course isn't ranked",
    Standing.MODIFIED_CHART: "the chart's notes don't match its NOTE_HASH, so it isn't ranked",
}


def judge_lanes(chart_json: JsonObject, replay_json: JsonObject) -> Judged:
    chart = _read_chart(chart_json)
    if isinstance(rows := replay_json.get("inputs"), list):
        check_limit(len(rows), MAX_INPUTS, "inputs")
    replay = replay_from_json(replay_json)
    judge = judged(chart, replay)
    result, conditions = judge.result(), replay.conditions
    _check_ranked(standing_of(chart, replay, result), replay)
    _check_press_rates(replay, chart.keys)
    errors_ms = _press_errors_ms(judge, "mirror" in conditions.mods)
    check_spread(errors_ms)
    stored = replay_to_json(replay) | {"chart_hash": chart.note_hash}
    facts = LaneFacts(
        ruleset=conditions.ruleset_name,
        accuracy=result.accuracy,
        rank=result.rank(),
        max_combo=result.max_combo,
        badge=result.badge,
        mods=conditions.mods,
        rate=conditions.rate,
        pauses=min(replay.pauses, _MOST_PAUSES),
        counts={judgment.value: count for judgment, count in result.counts.items()},
    )
    return Judged(
        score=result.score,
        facts=facts,
        digest=digest_of(stored),
        errors=packed_errors(errors_ms),
        marks=marks_of(chart.note_hash, errors_ms),
        replay=packed(stored),
        graph=packed(_graph(judge)),
        chart=facts_of(chart),
        failed=result.failed,
        event_ids=tuple(event.id for event in EVENTS if _fits(event, chart, replay)),
    )


def facts_of(chart: Chart) -> ChartFacts:
    info = chart.info
    title, artist, difficulty, author = (
        text[:MAX_TITLE_CHARS] for text in (info.title, info.artist, info.difficulty_name, info.author)
    )
    return ChartFacts(
        chart.note_hash, title, artist, difficulty, author, chart.keys, len(chart.notes), chart.end_ms
    )


@cache
def event_chart(event: Event) -> ChartFacts:
    return facts_of(load(event.chart))


def _fits(event: Event, chart: Chart, replay: Replay) -> bool:
    ours, theirs = replay.conditions, event.conditions
    is_alike = (ours.mods, ours.rate, ours.ruleset_name) == (theirs.mods, theirs.rate, theirs.ruleset_name)
    return is_alike and chart.note_hash == event_chart(event).hash


def _read_chart(document: JsonObject) -> Chart:
    """The notes and names. Keysounds, scroll effects and the rest change no result, and aren't read."""
    if isinstance(lanes := document.get("NOTEDATA"), list):
        ticks = sum(len(lane) for lane in lanes if isinstance(lane, list))
        check_limit(ticks, MAX_NOTES, "taps, heads and tails")
    chart = from_json({key: document.get(key) for key in _READ_KEYS})
    if not chart.notes:
        raise Refusal("the chart has no notes")
    held_ms = sum(end_ms - time_ms for time_ms, _, end_ms in chart.notes)
    check_limit(held_ms // 60_000, MAX_HOLD_MINUTES, "minutes of holds")
    return chart


def _check_ranked(standing: Standing, replay: Replay) -> None:
    if standing is Standing.MADE_EASIER:
        easing = [MODS[name].label for name in replay.conditions.mods if MODS[name].eases]
        raise Refusal(f"a run with {easing[0] if easing else 'a rate below 1'} isn't ranked")
    if standing in _UNRANKED:
        raise Refusal(_UNRANKED[standing])


def _check_press_rates(replay: Replay, keys: int) -> None:
    presses_ms: list[list[int]] = [[] for _ in range(keys)]
    for time_ms, action, lane in replay.inputs:
        if action == "down":
            presses_ms[lane].append(time_ms)
    for times_ms in presses_ms:
        check_press_rate(times_ms, _MOST_PRESSES_IN_A_LANE, "in one lane", 1000 * replay.conditions.rate)


def _press_errors_ms(judge: Judge, is_mirrored: bool) -> Errors:
    """The error of each tap and head in song time, in the order of the chart as it is without the mirror."""
    lanes = judge.chart.lanes
    errors_ms: list[list[int]] = [[] for _ in lanes]
    holding = [False] * len(lanes)
    for time_ms, judgment, lane, error_ms, _, _ in judge.verdicts:
        if judgment is Judgment.FAULT:
            continue
        if holding[lane]:
            holding[lane] = False
        elif error_ms is None:
            errors_ms[lane].append(MISSED)
        else:
            note_ms, _, end_ms = lanes[lane][len(errors_ms[lane])]
            errors_ms[lane].append(time_ms - note_ms)
            holding[lane] = end_ms > note_ms
    times_ms, whole_ms = [], []
    for lane in sorted(range(len(lanes)), reverse=is_mirrored):
        times_ms += [note[0] for note in lanes[lane]]
        whole_ms += errors_ms[lane] + [MISSED] * (len(lanes[lane]) - len(errors_ms[lane]))
    return np.array(whole_ms, np.int16)[np.argsort(times_ms, kind="stable")]


def _graph(judge: Judge) -> Graph:
    shown = thinned(judge.verdicts)
    breaks_ms = [verdict.time_ms for verdict in judge.verdicts if verdict.judgment is Judgment.BREAK]
    return Graph(
        hits=[(verdict.time_ms, verdict.error_ms) for verdict in shown if verdict.error_ms is not None],
        misses=thinned(breaks_ms),
        life=[(verdict.time_ms, 100 * verdict.hp // MAX_HP) for verdict in shown],
    )
