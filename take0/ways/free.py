"""Free play: any chart, with the run stored and compared with the player's best."""

from take0.rules.ranking import standing_of
from take0.rules.run import Run
from take0.store.profile import Profile
from take0.store.profile.runs import Best, StoredRun
from take0.store.profile.shop import pay
from take0.ui import theme
from take0.ways.way import Remark, Way


class FreePlay(Way):
    def conclude(self, run: Run, profile: Profile) -> list[Remark]:
        result, replay = run.judge.result(), run.replay()
        standing = standing_of(run.chart, replay, result)
        stored = StoredRun(result=result, standing=standing, pauses=run.pauses, conditions=run.conditions)
        profile.refresh()
        remarks = _compared(stored, profile.runs.best(result.chart_hash))
        points = pay(profile, stored, run.judge)
        if not profile.runs.add(stored, replay):
            remarks.append(("NOT SAVED YET", theme.ORANGE))
        if points:
            remarks.append((f"+{points} POINTS", theme.VIOLET))
        return remarks


def _compared(run: StoredRun, best: Best | None) -> list[Remark]:
    if run.standing.label:
        return [(f"{run.standing.label.upper()}: NO RECORD", theme.MUTED)]
    if best is None:
        return [("FIRST CLEAR: NEW RECORD", theme.GOLD)] if run.ranked else []
    gap = run.result.score - best.run.result.score
    if run.ranked and gap > 0:
        return [(f"NEW RECORD  {gap:+,}", theme.GOLD)]
    return [(f"BEST {best.run.result.score:,}  ({gap:+,})", theme.MUTED)]
