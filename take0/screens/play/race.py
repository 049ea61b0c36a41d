"""The screen on which a chart is raced against a ghost."""

from take0.playfield.scenery import RIGHT_SIDE, SIDE_WIDTH
from take0.rules.ghost import Ghost
from take0.rules.ruleset import CLASSIC
from take0.screens.play.game import GameScreen
from take0.ui import theme, widgets
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box
from take0.ui.widgets.toasts import BELOW_SCORE, Column
from take0.ways.race import Race

_CARD: Box = (RIGHT_SIDE + SIDE_WIDTH - 216, 162, 228, 124)
_FULL_BAR_GAP = 12_000  # 4% of a perfect score without fever


class RaceScreen(GameScreen[Race]):
    """Shows the gap to the ghost in place of that to the player's best."""

    shows_best = False

    @property
    def toast_column(self) -> Column:
        left, _, width = BELOW_SCORE
        return left, _CARD[1] + _CARD[3] + 12, width

    def show_pace(self, canvas: Canvas) -> None:
        ghost, judge = self.way.ghost, self.run.judge
        state = ghost.lead_of(judge), ghost.has_failed_by(judge.time_ms)
        self.scenery.show(canvas, _CARD, state, lambda: _draw_card(canvas, ghost, *state))


def _draw_card(canvas: Canvas, ghost: Ghost, lead: int, has_failed: bool) -> None:
    """Its bar grows from the middle: to the right for a lead, and quickly at first, so that a small gap shows."""
    left, top, width, _ = _CARD
    left, right, color = left + 12, left + width - 12, theme.lead_color(lead)
    canvas.panel(_CARD, theme.faded(theme.INK, 0.55), 12, theme.EDGE)
    widgets.caption(canvas, "vs", left, top + 21, theme.VIOLET)
    canvas.text(ghost.name, left + 26, top + 20, 19, face="Bold", width=right - left - 26)
    about = "  ·  ".join([f"{ghost.score:,}", *ghost.replay.conditions.under(CLASSIC).labels])
    if has_failed:
        canvas.text("Failed, with " + about, left, top + 42, 13, theme.ORANGE, width=right - left)
    else:
        canvas.text(about, left, top + 42, 13, theme.MUTED, width=right - left)
    canvas.digits(f"{lead:+,}" if lead else "0", right, top + 76, 40, color, "right")
    half = (right - left) / 2
    length = half * min(1.0, abs(lead) / _FULL_BAR_GAP) ** 0.5
    canvas.fill((left, top + 105, 2 * half, 6), (44, 49, 80))
    canvas.fill((left + half - (length if lead < 0 else 0), top + 105, length, 6), color)
    canvas.fill((left + half - 1, top + 101, 2, 14), theme.WHITE)
