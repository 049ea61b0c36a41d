"""How high a draft's F1 could be: what oracles reach, and how well two people agree.

`python -m tools.bench.draft_ceiling [--cache FOLDER]`
An oracle is a draft that is told something of the person's chart.
"""

import argparse
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from take0.analysis.draft.hearing import Floats
from take0.analysis.draft.rhythm import Ground
from take0.analysis.draft.slots import find_slots
from tools.bench.draft import Case, drafted_f1, drafts_of, f1, left_out_cases, load_cases
from tools.bench.harness import SHARED_DATA, scratch_folder
from tools.train.charted_songs import ChartedSong, charted_songs, nearest

LIKE_DENSITY = 1.2  # the most by which one chart's count of rows exceeds the other's
_SAME_SOUND_MS = 45


def likeliest(times_ms: Floats, odds: Floats, count: int) -> list[float]:
    taken: list[float] = []
    for time_ms in times_ms[np.argsort(-odds)].tolist():
        if len(taken) == count:
            break
        if not taken or np.abs(np.subtract(taken, time_ms)).min() >= _SAME_SOUND_MS:
            taken.append(time_ms)
    return sorted(taken)


def oracle_f1s(case: Case) -> dict[str, float]:
    slots = find_slots(case.hearing, case.grid)
    ground, usable, charted_ms = (
        Ground.of(case.hearing, slots),
        slots.usable.ravel(),
        np.array(case.charted_ms),
    )
    times_ms, bars = slots.times_ms.ravel()[usable], slots.slot_bars[usable]
    odds = ground.odds(1000 * len(charted_ms) / np.ptp(charted_ms))[usable]
    places = np.unique(nearest(times_ms, charted_ms))
    by_bar = [
        time_ms
        for bar, count in enumerate(np.bincount(bars[places]).tolist())
        for time_ms in likeliest(times_ms[bars == bar], odds[bars == bar], count)
    ]
    return {
        "The draft": drafted_f1(case, drafts_of(case, case.grid)),
        "Told how many rows the chart has": f1(likeliest(times_ms, odds, len(charted_ms)), case.charted_ms),
        "Told how many rows each bar has": f1(by_bar, case.charted_ms),
        "Told the rows, and keeping to the slots": f1(times_ms[places].tolist(), case.charted_ms),
    }


def report_oracles(label: str, cases: Sequence[Case]) -> None:
    results = [oracle_f1s(case) for case in cases]
    print(f"{label}, mean F1 of {len(cases)} songs")
    for name in results[0]:
        print(f"  {name:<42}{np.mean([result[name] for result in results]):.3f}")


def report_agreement(songs: Sequence[ChartedSong]) -> None:
    """The charts of a pair are from one set, so their charters may have seen each other's."""
    by_song = [
        [
            f1(one.times_ms.tolist(), other.times_ms.tolist())
            for one, other in combinations(sorted(song.charts, key=lambda chart: len(chart.times_ms)), 2)
            if one.charter and other.charter not in ("", one.charter)
            if len(other.times_ms) <= LIKE_DENSITY * len(one.times_ms)
        ]
        for song in songs
    ]
    means = [np.mean(scores) for scores in by_song if scores]
    print(
        f"Two people's charts of like density: mean F1 {np.mean(means):.3f}, from {min(means):.3f} to "
        f"{max(means):.3f} by song ({sum(map(len, by_song))} pairs in {len(means)} songs)"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="the training's, which saves listening again")
    cache, training = parser.parse_args().cache, SHARED_DATA / "training"
    if not training.is_dir():
        print(f"Skipped: there are no charted songs in {training}")
        return
    report_agreement(list(charted_songs(training)))
    with scratch_folder() as scratch:
        report_oracles("Unseen collections", list(left_out_cases(training, "unseen", cache or scratch)))
        report_oracles("Songs with a truth.json", load_cases(SHARED_DATA / "songs", scratch))


if __name__ == "__main__":
    main()
