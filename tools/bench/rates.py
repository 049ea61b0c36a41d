"""How far song select's estimate of the difficulty at a rate is from the exact value, on the shared charts."""

import sys
from statistics import fmean

from take0.analysis.difficulty import difficulty_of
from take0.screens.select.figures import difficulty_at
from tests.builders import NO_SHARED_DATA, SHARED_DATA
from tests.rules.players import shared_charts

if not SHARED_DATA.exists():
    sys.exit(NO_SHARED_DATA)
charts = [chart for _, chart in shared_charts()]
print(f"On {len(charts)} charts, as shown to one decimal")
for rate in (0.5, 0.75, 0.9, 1.1, 1.25, 1.5, 2):
    errors = [
        abs(difficulty_at(difficulty_of(chart), rate) - difficulty_at(difficulty_of(chart, rate), 1))
        for chart in charts
    ]
    print(f"  {rate:g}×: off by {fmean(errors):.2f} on average, and {max(errors):.1f} at most")
