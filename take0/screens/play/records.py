"""A finished run's place among the stored ones, and replays as files."""

from contextlib import suppress

from take0.chart import Chart
from take0.files.errors import Take0Error
from take0.files.names import legal_name, unused
from take0.rules import Replay, save_replay
from take0.rules.judge import Verdict
from take0.rules.ranking import standing_of
from take0.rules.replay import judge_for, run_through
from take0.rules.run import Run
from take0.screens.context import Context
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun
from take0.ui import theme
from take0.ui.theme import Color


def record(scores: Profile, run: Run) -> list[tuple[str, Color]]:
    """Store the run. Returns what the results should say about it."""
    result = run.judge.result()
    standing = standing_of(run.chart, run.replay(), result)
    stored = StoredRun(result=result, standing=standing, pauses=run.pauses, conditions=run.conditions)
    scores.refresh()
    previous = scores.runs.best(result.chart_hash)
    notes = [] if scores.runs.add(stored, run.replay()) else [("NOT SAVED YET", theme.ORANGE)]
    notes += [(f"+{points} POINTS", theme.VIOLET)] if (points := stored.points) else []
    if standing.label:
        return [(f"{standing.label.upper()}: NO RECORD", theme.MUTED), *notes]
    if previous is None:
        return [("FIRST CLEAR: NEW RECORD", theme.GOLD), *notes] if stored.ranked else notes
    gap = result.score - previous.run.result.score
    if stored.ranked and gap > 0:
        return [(f"NEW RECORD  {gap:+,}", theme.GOLD), *notes]
    return [(f"BEST {previous.run.result.score:,}  ({gap:+,})", theme.MUTED), *notes]


def best_verdicts(scores: Profile, chart: Chart) -> list[Verdict]:
    """The course of the best run, if there is one that can be read."""
    with suppress(Take0Error):
        if best := scores.runs.best(chart.note_hash):
            replay = scores.runs.replay(best.run)
            replay.check_fits(chart)
            return run_through(judge_for(chart, replay.conditions), replay.inputs).verdicts
    return []


def export_replay(context: Context, replay: Replay, name: str) -> None:
    path = unused(context.paths.data / "replays" / f"{legal_name(name)}.json")
    try:
        save_replay(replay, path)
    except Take0Error as error:
        context.warn(error.brief)
    else:
        context.app.toasts.show(f"Saved as {path}. A friend can drop it on song select.")
