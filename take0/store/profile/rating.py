"""The ratings of the stored runs. A run's worth is measured once, and kept with the scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from take0.chart import load
from take0.chart.entries import SongEntry
from take0.files.errors import Take0Error
from take0.modes.rating.ladder import RatedRun, Ratings
from take0.modes.rating.worth import Worth, worth_of
from take0.store.profile import Profile
from take0.store.profile.runs import StoredRun

_STORED_AT_ONCE = 200


class Career(NamedTuple):
    """The ratings by key mode. `unmeasured` counts the ranked runs whose chart or replay is missing."""

    modes: dict[int, Ratings]
    unmeasured: int


def career_of(profile: Profile, songs: Iterable[SongEntry], progress: Callable[[float], object]) -> Career:
    """Rate every ranked run. It reads charts and replays, so it is not for the main thread."""
    runs = sorted(
        (run for run in profile.runs.all() if run.ranked), key=lambda run: run.played_at.timestamp()
    )
    _measure(profile, [run for run in runs if run.id not in profile.worths], songs, progress)
    modes: dict[int, Ratings] = defaultdict(Ratings)
    for run in runs:
        progress(1)
        if worth := profile.worths.get(run.id):
            played_at = run.played_at.astimezone()
            modes[worth.keys].add(RatedRun(run.result.chart_hash, played_at, run.conditions.rate, worth))
    return Career(dict(modes), len(runs) - sum(ratings.run_count for ratings in modes.values()))


def _measure(
    profile: Profile, runs: list[StoredRun], songs: Iterable[SongEntry], progress: Callable[[float], object]
) -> None:
    """Store the worth of runs that have none. If `progress` raises, what was measured so far is kept."""
    waiting = defaultdict(list)
    for run in runs:
        waiting[run.result.chart_hash].append(run)
    done = 0
    worths: dict[str, Worth] = {}
    try:
        for entry in (entry for song in songs for entry in song.charts if entry.note_hash in waiting):
            try:
                chart = load(entry.path)
            except Take0Error:
                continue
            for run in waiting.pop(chart.note_hash, ()):
                progress((done := done + 1) / len(runs))
                with suppress(Take0Error):
                    replay = profile.runs.replay(run)
                    replay.check_fits(chart)
                    worths[run.id] = worth_of(chart, replay, entry.title, entry.artist)
                if len(worths) >= _STORED_AT_ONCE:
                    profile.worths.update(worths)
                    worths = {}
    finally:
        if worths:
            profile.worths.update(worths)
