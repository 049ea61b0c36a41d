"""The editor's commands for tempo points: the list, adding, removing, jumping and detecting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from take0.analysis.tempo.finder import TempoEstimate
from take0.chart import Grid, Tempo
from take0.charting.song_tempo import heard_between
from take0.charting.tempo_map import tempo_text
from take0.editing.places import time_text
from take0.editing.tempo_points import point_at, with_stretch
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.tempos.screen import TemposScreen
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Around, Editor, Menu, Select
from take0.ui.input.commands import Command
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.jobs import run_job


@dataclass
class TempoCommands:
    """`set_grid` makes a new grid one step with a label, and asks what becomes of the notes."""

    app: App
    cursor: Cursor
    set_grid: Callable[[str, Grid], object]

    @property
    def _grid(self) -> Grid:
        return self.cursor.work.chart.grid

    def commands(self) -> list[Command]:
        rows = (
            (Around.TEMPOS, "Tempo points", self._list),
            (Editor.ADD_TEMPO, "New tempo here", self._add),
            (Editor.REMOVE_TEMPO, "Remove this tempo change", self._remove),
            (Around.DETECT_TEMPO, "Detect the tempo here", self._detect),
            (Around.PREVIOUS_TEMPO, "To a tempo point", partial(self._jump, -1)),
            (Around.NEXT_TEMPO, "To a tempo point", partial(self._jump, 1)),
        )
        return [Command(*row, hint=False) for row in rows]

    def _list(self) -> None:
        self._open(self._grid.tempo_at(self.cursor.time_ms + 1))

    def _add(self) -> None:
        point = point_at(self._grid, self._grid.snap(self.cursor.time_ms, self.cursor.per_beat))
        self._open(point if point in self._grid.tempos else point._replace(beat=0.0))

    def _open(self, point: Tempo) -> None:
        def done(grid: Grid, time_ms: float) -> None:
            if time_ms != point.time_ms or grid == self._grid:
                self.cursor.go_to(time_ms)
            self.set_grid("Tempo points", grid)

        self.app.push(TemposScreen(self.app, self.cursor.sound, self.cursor.work, point, done))

    def _remove(self) -> None:
        tempos = self._grid.tempos
        if index := self._grid.index_at(self.cursor.time_ms + 1):
            self.cursor.go_to(tempos[index].time_ms)
            self.set_grid("Remove tempo change", Grid(tempos[:index] + tempos[index + 1 :]))
        else:
            self.app.toasts.show("There is no tempo change at or before the cursor.")

    def _jump(self, direction: int) -> None:
        if not self.cursor.jump([tempo.time_ms for tempo in self._grid.tempos], direction):
            self.app.toasts.show(f"There is no {'later' if direction > 0 else 'earlier'} tempo point.")

    def _detect(self) -> None:
        cursor, song = self.cursor, self.cursor.work.audible
        if song is None:
            self.app.toasts.show(f"Detecting the tempo needs the song. {Select.PICK_SONG} picks its file.")
            return
        from_ms, to_ms = cursor.stretch_ms or (cursor.slot_ms, song.length_ms)
        listen = partial(heard_between, song, from_ms, min(to_ms, song.length_ms))
        offer = partial(self._offer, from_ms, to_ms if to_ms < song.length_ms - 1 else None)
        run_job(self.app, "Listening for the tempo", listen, offer)

    def _offer(self, from_ms: float, to_ms: float | None, estimate: TempoEstimate) -> None:
        stretch = f"from {time_text(from_ms)} to {'the end' if to_ms is None else time_text(to_ms)}"
        problem = f"{estimate.problem[:1].upper()}{estimate.problem[1:]}."
        if not estimate.bpm:
            tell(self.app, "No tempo heard", f"{problem} Select more of the song, or press Shift+T and tap.")
            return

        def use(heard: Grid) -> None:
            self.set_grid("Detect the tempo", with_stretch(self._grid, heard, from_ms, to_ms))

        readings = {f"Use {tempo_text(estimate.grid)}": estimate.grid}
        readings |= {
            f"{each.name.capitalize()}: {tempo_text(each.grid)}": each.grid for each in estimate.alternatives
        }
        choices = [
            Choice(label, partial(use, heard), Menu.NUMBERS[number])
            for number, (label, heard) in enumerate(readings.items(), 1)
        ]
        trust = (
            f"It is only a guess. {problem}"
            if estimate.problem
            else f"Confidence is {estimate.confidence:.0%}."
        )
        message = f"This replaces the tempo {stretch}. {trust}"
        color = theme.ORANGE if estimate.problem else theme.CYAN
        self.app.push(
            Dialog(self.app, "Tempo heard", message, [*choices, Choice("Cancel", action=Menu.BACK)], color)
        )
