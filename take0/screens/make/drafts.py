"""Drafts in a window: the offer after a song is dropped on the game, and the editor's options."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from take0.analysis.draft.levels import LEVELS
from take0.analysis.draft.notes import DraftOptions, Hearing, draft_notes, suggested_notes_per_beat
from take0.chart.model import KEY_MODES, MAX_TIME_MS, Note
from take0.charting.drafting import Drafter
from take0.charting.work import Work
from take0.editing import edits
from take0.screens.make.editor.cursor import Cursor
from take0.screens.navigator import OnChart
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog, FormDialog
from take0.ui.widgets.form import Row, Slider, Stepper
from take0.ui.widgets.jobs import run_job

_LEVEL_HELP = "Easier levels keep only the strongest beats."
_KEPT_HELP = "Drafts stay in your library, and Ctrl+E opens one in the editor."
_RANGE_HELP = "Select a range in the editor to draft just that."


@dataclass
class DraftOffer:
    """Drafts a song into the folder `songs`. `tap` opens its set-up, for a tempo that must be tapped."""

    app: App
    songs: Path
    keys: int
    show: OnChart
    play: OnChart
    tap: Callable[[], object]
    level: str = "normal"

    def heard(self, drafter: Drafter) -> None:
        offer = partial(self._keep, drafter, partial(self._offer, drafter))
        if not drafter.doubt:
            offer()
            return
        choices = [Choice("Tap the tempo in the editor", self.tap), Choice("Cancel", action=Menu.BACK)]
        if drafter.setup.tempo_source:
            choices.insert(1, Choice(f"Draft at {drafter.setup.tempo.bpm:.6g} BPM anyway", offer))
        message = f"{drafter.song.path.name}: {drafter.doubt}."
        self.app.push(Dialog(self.app, "No steady tempo", message, choices, theme.ORANGE))

    def _keep(self, drafter: Drafter, then: Callable[[Path], object]) -> None:
        def kept(path: Path) -> None:
            self.show(path)
            then(path)

        run_job(self.app, "Drafting", lambda _: drafter.keep(self.songs, self.keys, self.level), kept)

    def _offer(self, drafter: Drafter, _: Path) -> None:
        play = Choice("Play", partial(self._keep, drafter, self.play))
        status = f"{drafter.setup.title}  ·  {drafter.setup.tempo.bpm:.6g} BPM"
        self.app.push(FormDialog(self.app, "Your draft is ready", self._rows, play, status))

    def _rows(self) -> list[Row]:
        set_level = partial(setattr, self, "level")
        set_keys = partial(setattr, self, "keys")
        return [
            Stepper("Level", f"{_LEVEL_HELP} {_KEPT_HELP}", self.level, set_level, LEVELS, str.title),
            Stepper("Key mode", _KEPT_HELP, self.keys, set_keys, KEY_MODES, "{} keys".format),
        ]


class DraftDialog(FormDialog):
    def __init__(self, app: App, work: Work, cursor: Cursor, hearing: Hearing) -> None:
        self.work = work
        self.cursor = cursor
        self.hearing = hearing
        self.ranges = {"The whole song": (0, MAX_TIME_MS)}
        if (span := cursor.span_ms) and span[0] < span[1]:
            self.ranges = {"The selection": span} | self.ranges
        self.range = next(iter(self.ranges))
        self.level = "normal"
        self.seed = 0.0
        status = "It replaces the notes in its range. Undo brings them back."
        super().__init__(app, "Draft notes", self._rows, Choice("Draft", self._draft), status)

    def _rows(self) -> list[Row]:
        set_seed = partial(setattr, self, "seed")
        return [
            Stepper("Level", _LEVEL_HELP, self.level, partial(setattr, self, "level"), LEVELS, str.title),
            Stepper("Range", _RANGE_HELP, self.range, partial(setattr, self, "range"), list(self.ranges)),
            Slider("Seed", "Another seed gives other patterns.", self.seed, set_seed, 0, 99),
        ]

    def _draft(self) -> None:
        chart = self.work.chart
        from_ms, to_ms = self.ranges[self.range]

        def draft(_: object) -> tuple[Note, ...]:
            options = DraftOptions(chart.keys, self.level, seed=round(self.seed))
            return draft_notes(self.hearing, chart.grid, options, from_ms, to_ms)

        def put_in(notes: tuple[Note, ...]) -> None:
            if not notes:
                self.app.toasts.show("Nothing was heard there to put notes on.")
                return
            info = chart.info
            if to_ms == MAX_TIME_MS:  # a few drafted bars say nothing of the chart's level
                info = replace(info, difficulty_name=info.difficulty_name or self.level.title())
            edit = edits.place_in_gaps(chart, notes, edits.starting(chart, from_ms, to_ms))
            self.work.document.apply("Draft", edit, info=info)
            if not self.cursor.range:
                self.cursor.deselect()
                self.cursor.per_beat = suggested_notes_per_beat(self.hearing, chart.grid)
            self.cursor.go_to(notes[0].time_ms)

        run_job(self.app, "Drafting", draft, put_in)
