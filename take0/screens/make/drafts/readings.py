"""Choosing by ear between two close readings of a song's beat."""

from collections.abc import Callable
from functools import partial

from take0.analysis.draft.notes import loudest_part_ms
from take0.chart import Grid
from take0.charting.drafting import Drafter
from take0.charting.tempo_map import tempo_text
from take0.live.sound import Sound
from take0.screens.make.setup.tuner import Tuner
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog

_TURN_MS = 5000
_MESSAGE = "Two beats are close. They take turns, and the lit one is clicking now. Pick the one that fits."


class ReadingsDialog(Dialog):
    """Plays one passage under each grid's clicks in turn, until the player moves the focus or picks."""

    def __init__(
        self, app: App, sound: Sound, drafter: Drafter, rival: Grid, pick: Callable[[Grid], object]
    ) -> None:
        self._grids = (drafter.setup.grid, rival)
        labels = [tempo_text(grid) for grid in self._grids]
        if labels[0] == labels[1]:
            labels[1] += ", on the other beat"
        choices = [
            Choice(labels[index], partial(pick, grid), Menu.NUMBERS[index + 1])
            for index, grid in enumerate(self._grids)
        ]
        super().__init__(app, "Which beat fits?", _MESSAGE, choices, theme.GOLD)
        self._start_ms = max(0, min(loudest_part_ms(drafter.hearing), drafter.song.length_ms - 2 * _TURN_MS))
        self._takes_turns = True
        self.tuner = Tuner(app, sound, drafter.song, self._grids[0], "detected", self._start_ms)

    @property
    def animating(self) -> bool:
        return True

    def move(self, step: int) -> None:
        self._takes_turns = False
        self._hear_other()

    def on_stall(self) -> None:
        self.tuner.stop()

    def update(self, wall_s: float) -> None:
        self.tuner.update(wall_s)
        if self._takes_turns and self.tuner.time_ms >= self._start_ms + min(
            _TURN_MS, self.tuner.length_ms / 2
        ):
            self._hear_other()

    def leave(self) -> None:
        self.tuner.seek(self._start_ms)

    def _hear_other(self) -> None:
        self.focus = 1 - self.focus
        self.tuner.set_grid(self._grids[self.focus])
        self.tuner.seek(self._start_ms)
        self.app.redraw()
