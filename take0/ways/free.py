"""Free play: any chart, with the run stored and compared with the player's best."""

from take0.modes.rating.worth import worth_of
from take0.rules.ranking import Standing, standing_of
from take0.rules.run import Run
from take0.store.library.catalog import names_of
from take0.store.profile import Profile
from take0.store.profile.runs import Best, StoredRun
from take0.store.profile.shop import pay
from take0.ui import theme
from take0.ways.way import Remark, Way


class FreePlay(Way):
    follows_ruleset = True

    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        result, replay = run.judge.result(), run.replay()
        standing = standing_of(run.chart, replay, result)
        stored = StoredRun(result=result, standing=standing, pauses=run.pauses, conditions=run.conditions)
        profile.refresh()
        best = profile.runs.best(result.chart_hash, run.conditions.ruleset_name, run.conditions.rate)
        remarks = _compared(stored, best)
        points = pay(profile, stored, run.judge)
        if not profile.runs.add(stored, replay):
            remarks.append(("NOT SAVED YET", theme.ORANGE))
        if stored.ranked:  # measured now, while the chart is at hand
            worth = worth_of(run.chart, replay, *names_of(run.chart.info, self.path))
            profile.worths.update({stored.id: worth})
        if points:
            remarks.append((f"+{points} POINTS", theme.VIOLET))
        return remarks

    def is_for_board(self, run: Run) -> bool:
        return standing_of(run.chart, run.replay(), run.judge.result()) is Standing.RANKED


def _compared(run: StoredRun, best: Best | None) -> list[Remark]:
    if run.standing.label and not run.can_be_best:
        return [(f"{run.standing.label.upper()}: NO RECORD", theme.MUTED)]
    at_rate = "" if run.conditions.rate == 1 else f" AT {run.conditions.rate:g}×"
    if best is None:
        return [(f"FIRST CLEAR{at_rate}: NEW RECORD", theme.GOLD)] if run.can_be_best else []
    gap = run.result.score - best.run.result.score
    if run.can_be_best and run.merit > best.run.merit:
        return [(f"NEW RECORD{at_rate}  {gap:+,}", theme.GOLD)]
    return [(f"BEST{at_rate} {best.run.result.score:,}  ({gap:+,})", theme.MUTED)]
