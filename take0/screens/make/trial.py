"""Test play from the editor's cursor. It can't be failed and stores no score."""

from dataclasses import replace
from pathlib import Path

from take0.chart.model import MAX_TIME_MS
from take0.editing.edits import starting
from take0.live.track import Track
from take0.rules import Conditions
from take0.rules.run import Run
from take0.screens.context import Context
from take0.screens.make.work import Work
from take0.screens.play.game import GameScreen
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command

_RUN_UP_MS = 2000


class TrialScreen(GameScreen):
    def __init__(self, context: Context, work: Work, from_ms: float) -> None:
        chart = replace(work.chart, notes=tuple(starting(work.chart, from_ms, MAX_TIME_MS)))
        path = work.files.chart or Path(work.title)
        track = Track(
            chart=chart,
            path=path,
            title=work.title,
            artist=chart.info.artist,
            cover=work.cover,
            song=work.song,
        )

        def retry() -> None:
            context.app.replace(TrialScreen(context, work, from_ms))

        run = Run(chart, conditions=Conditions(("no-fail",)))
        super().__init__(context, track, run, lambda _: context.app.pop(), retry, plays_outro=False)
        self.scenery.labels = []
        self.jump(from_ms - _RUN_UP_MS)

    def may_quit(self) -> bool:
        """If the editor asks about unsaved work, staying returns there rather than to a stopped song."""
        self.app.close(self)
        return True

    def commands(self) -> list[Command]:
        back = Command(InSong.PAUSE, "Back to the editor", self.app.pop)
        return [back, *(command for command in super().commands() if command.action != InSong.PAUSE)]
