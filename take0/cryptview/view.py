"""A run through the crypt, drawn."""

from take0.crypt.run import CryptRun
from take0.cryptview.options import Options
from take0.cryptview.portraits import portrait
from take0.cryptview.strip import draw_strip
from take0.ui import theme
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box

FOOT_LEFT: Box = (0, 668, 400, 52)  # these two are left to the screen, for the record's name and its buttons
FOOT_RIGHT: Box = (880, 668, 400, 52)


class CryptView:
    """Draws the whole window. Unless `canvas.fresh`, it draws only what has changed."""

    def __init__(self, options: Options) -> None:
        self.options = options

    def prepare(self, canvas: Canvas, run: CryptRun) -> None:
        """Make the pictures of the run's floor. Call it before the clock starts, or the first frame does."""

    def draw(self, canvas: Canvas, run: CryptRun, view_ms: float) -> None:
        """`view_ms` is in the run's time, as the music is heard."""
        world = run.world
        with canvas.region(canvas.window):
            canvas.fill(canvas.window, theme.INK)
            for place in world.floor.ground:
                color = (150, 100, 30) if place in world.wax else (40, 34, 70)
                canvas.fill((15 + 50 * place[0], 64 + 50 * place[1], 49, 49), color)
            for foe in world.foes:
                portrait(
                    canvas, foe.kind, (15 + 50 * foe.at[0], 64 + 50 * foe.at[1], 50, 50), bool(foe.wind_up)
                )
            for place, color in ((world.floor.hole, theme.INK), (world.at, theme.GOLD)):
                canvas.dot(40 + 50 * place[0], 89 + 50 * place[1], 20, color)
            canvas.text(f"{world.bee.hearts} hearts, {world.bee.score}", 20, 30)
            draw_strip(canvas, (410, 668, 460, 52), run.pulse_at(run.beat), view_ms, self.options)
