"""What simulated players get on every shared chart of 200 notes or more, under each ruleset."""

import sys
from collections.abc import Iterable

from take0.rules.ruleset import RULESETS, Judgment
from tests.builders import NO_SHARED_DATA, SHARED_DATA
from tests.rules.players import judge, mashing, notes_per_second, playing, shared_charts


def _span(values: Iterable[float]) -> str:
    ordered = sorted(values)
    return f"{ordered[0]:g} to {ordered[-1]:g}"


def _report(ruleset: str) -> None:
    charts = [chart for _, chart in shared_charts()]
    print(f"{ruleset.title()}, on {len(charts)} charts")
    slips = []
    for chart in charts:
        if taps := [note for note in chart.notes if not note.is_hold]:
            slips.append(judge(chart, playing(chart, skipped=[taps[len(taps) // 2]]), ruleset))
    print("  One skipped tap, Breaks:", _span(slip.counts[Judgment.BREAK] for slip in slips))
    print("  One skipped tap, Bads:", _span(slip.counts[Judgment.BAD] for slip in slips))
    for spread_ms in (6, 12, 18):
        results = (judge(chart, playing(chart, spread_ms), ruleset) for chart in charts)
        print(f"  Accuracy at a spread of {spread_ms} ms:", _span(result.accuracy for result in results))
    results = (judge(chart, playing(chart, skipped=chart.notes[3::4]), ruleset) for chart in charts)
    print("  Accuracy without every fourth note:", _span(result.accuracy for result in results))
    dense = [chart for chart in charts if notes_per_second(chart) > 5]
    cleared = sum(not judge(chart, mashing(chart), ruleset).failed for chart in dense)
    print(f"  Mashing clears {cleared} of the {len(dense)} charts above five notes a second")


if __name__ == "__main__":
    if not SHARED_DATA.is_dir():
        sys.exit(NO_SHARED_DATA)
    for name in sys.argv[1:] or RULESETS:
        _report(name)
