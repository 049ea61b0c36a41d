"""The editor's commands that open another screen: takes, tempo, details and test play."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from take0.analysis.draft.notes import Hearing
from take0.chart import Grid
from take0.chart.model import KEY_MODES, MAX_TIME_MS
from take0.charting.drafting import hear
from take0.charting.sets.model import ChartSet
from take0.charting.setup import Setup, info_with
from take0.charting.tempo_map import tempo_text
from take0.charting.work import Recording, Work, note_count
from take0.editing import edits
from take0.editing.retiming import moves_notes
from take0.editing.take import Take
from take0.files.names import AUDIO_SUFFIXES
from take0.live.sound import Sound
from take0.live.track import Track
from take0.screens.lanes import LaneSetup
from take0.screens.make.drafts.dialog import DraftDialog
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.regridding import ask_keep_beats
from take0.screens.make.record.dialogs import PunchDialog, QuantizeDialog, lateness_text
from take0.screens.make.record.screen import RecordScreen
from take0.screens.make.setup.screen import SetupAction, SetupScreen
from take0.screens.navigator import Navigator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.ui.app import App
from take0.ui.input.bindings import Editor, Menu, Select, SetUp
from take0.ui.input.commands import Command
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import run_job
from take0.ui.widgets.picker import Picker
from take0.ways.trial import Trial


class _KeyModeDialog(Dialog):
    def __init__(self, app: App, work: Work, change: Callable[[int], object]) -> None:
        choices = [Choice(f"{keys} keys", partial(change, keys), Menu.NUMBERS[keys]) for keys in KEY_MODES]
        message = "Each note moves to the nearest lane that is free."
        if work.document.takes:
            message += " Takes can't be quantized again afterwards."
        super().__init__(app, "Key mode", message, [*choices, Choice("Cancel", action=Menu.BACK)])
        self.focus = KEY_MODES.index(work.chart.keys)


@dataclass
class SongCommands:
    app: App
    sound: Sound
    lanes: LaneSetup
    profile: Profile
    paths: Paths
    go: Navigator
    charts: ChartSet
    work: Work
    cursor: Cursor
    was_live: bool = False  # a take or a test has begun since the editor was last on top
    _heard: tuple[Recording, Hearing] | None = None

    def commands(self) -> list[Command]:
        rows = (
            (Editor.RECORD, "Record a take", self._ask_punch),
            (SetUp.DRAFT, "Draft notes", self.ask_draft),
            (Editor.QUANTIZE, "Quantize again", self._ask_quantizing),
            (Editor.TEST_PLAY, "Test play", self._test),
            (Editor.SET_UP, "Tempo and details", self._open_setup),
            (Editor.KEY_MODE, "Key mode", self._ask_keys),
            (Editor.PREVIEW, "Preview starts here", self._set_preview),
            (Select.PICK_SONG, "Pick the song file", self._pick_song),
        )
        return [Command(*row, hint=False) for row in rows]

    def record(self, take: Take, rate: float = 1.0, then: Callable[[Take], object] | None = None) -> None:
        self.was_live = True
        then = then or self._after_take
        self.app.push(RecordScreen(self.app, self.sound, self.lanes, self.work, take, rate, then))

    def ask_draft(self) -> None:
        recording = self.work.recording
        if recording is None:
            self.app.toasts.show(f"A draft needs the song. {Select.PICK_SONG} picks its file.")
            return

        def ask(hearing: Hearing) -> None:
            self._heard = (recording, hearing)
            self.app.push(DraftDialog(self.app, self.profile, self.charts, self.cursor, recording, hearing))

        if self._heard and self._heard[0] is recording:
            ask(self._heard[1])
        else:
            run_job(self.app, "Listening to the song", partial(hear, recording.song), ask)

    def use_song(self, path: Path) -> None:
        def use(recording: Recording) -> None:
            recording.warn_of_damage(self.app.warn)
            self.work.set_song(recording)

        run_job(self.app, "Opening the song", lambda _: Recording.open(path, self.paths.cache), use)

    def set_grid(
        self, label: str, grid: Grid, answered: Callable[[bool], object] = lambda keep: None
    ) -> None:
        """Put the chart on a new grid, once the charter has said whether the notes keep their beats.

        If no note would move, they aren't asked, and `answered` isn't called.
        """

        def apply(keep_beats: bool) -> None:
            self._retime(label, grid, keep_beats)
            answered(keep_beats)

        if any(moves_notes(work.chart, grid) for work in self.charts.works):
            ask_keep_beats(self.app, len(self.charts.works), apply)
        else:
            self._retime(label, grid, False)

    def drag_grid(self, label: str, grid: Grid) -> None:
        """`set_grid` for beats that are dragged one after another. It asks once, and again after an undo."""

        def remember(keep_beats: bool) -> None:
            self.charts.drags_keep_beats = keep_beats
            self.app.toasts.show("The next drags do the same. After an undo, you are asked again.")

        if self.charts.drags_keep_beats is None or self.work.document.undone:
            self.set_grid(label, grid, remember)
        else:
            self._retime(label, grid, self.charts.drags_keep_beats)

    def _retime(self, label: str, grid: Grid, keep_beats: bool) -> None:
        count = len(self.work.chart.notes)
        self.charts.keeps_beats = keep_beats
        self.work.document.retime(label, grid, keep_beats)
        self.cursor.range = None
        if lost := count - len(self.work.chart.notes):
            self.app.warn(f"Dropped {note_count(lost)} that landed on others. {Editor.UNDO} undoes it.")

    def export(self) -> None:
        if paths := [work.files.chart for work in self.charts.works if work.files.chart and work.chart.notes]:
            self.go.export(paths, self.work.title, self.work.chart.info.artist)
        else:
            self.app.toasts.show("There are no notes to export yet.")

    def _pick_song(self) -> None:
        self.app.push(Picker(self.app, "Pick the song file", self.use_song, AUDIO_SUFFIXES))

    def _ask_punch(self) -> None:
        ranges = {"From the cursor": (self.cursor.slot_ms, MAX_TIME_MS), "The whole song": (0, MAX_TIME_MS)}
        if (span := self.cursor.span_ms) and span[0] < span[1]:
            selection = {"The selection": span}
            ranges = selection | ranges if self.cursor.range else ranges | selection
        self.work.quantizing = replace(self.work.quantizing, notes_per_beat=self.cursor.per_beat)
        self.app.push(PunchDialog(self.app, self.work, ranges, self.record))

    def _after_take(self, take: Take) -> None:
        self.work.document.selection = frozenset()
        if take.notes:
            self.cursor.go_to(take.notes[0].time_ms)
            lateness = lateness_text(take, self.work)
            self.app.toasts.show(f"Recorded {note_count(len(take.notes))}, {lateness}. Q quantizes again.")
        else:
            self.app.toasts.show("The take added no notes.")

    def _ask_quantizing(self) -> None:
        if self.work.document.takes:
            self.app.push(QuantizeDialog(self.app, self.work))
        else:
            self.app.toasts.show("There is no take to quantize. G snaps selected notes to the grid.")

    def _test(self) -> None:
        work = self.work
        from_ms = self.cursor.time_ms - 1
        if notes := tuple(edits.starting(work.chart, from_ms, MAX_TIME_MS)):
            self.was_live = True
            track = Track(
                chart=replace(edits.with_sounds_rejoined(work.chart), notes=notes),
                path=work.files.chart or Path(work.title),
                title=work.title,
                artist=work.chart.info.artist,
                cover=work.cover,
                song=work.song,
                mix=work.mix,
            )
            self.app.push(self.go.game_screen(Trial(from_ms=from_ms), track))
        else:
            self.app.toasts.show("There are no notes after the cursor to play.")

    def _open_setup(self) -> None:
        work, chart, info = self.work, self.work.chart, self.work.chart.info
        setup = Setup(
            title=info.title,
            artist=info.artist,
            difficulty_name=info.difficulty_name,
            author=info.author,
            art_path=work.files.art,
            keys=chart.keys,
            grid=chart.grid,
            tempo_source="set",
            quantizing=replace(work.quantizing, notes_per_beat=self.cursor.per_beat),
        )
        done = SetupAction("Done", SetUp.DONE, self._apply_setup)
        start_ms = self.cursor.time_ms
        self.app.push(SetupScreen(self.app, self.sound, self.paths, work.recording, setup, [done], start_ms))

    def _apply_setup(self, setup: Setup) -> None:
        work, chart = self.work, self.work.chart
        self._change("Tempo and details", setup.keys, info=info_with(chart.info, setup))
        work.set_art(setup.art_path)
        work.quantizing = setup.quantizing
        self.cursor.per_beat = setup.quantizing.notes_per_beat
        apply = partial(self.set_grid, "Tempo", setup.grid, lambda _: self.cursor.go_to(self.cursor.slot_ms))
        if len(setup.grid.tempos) < (count := len(chart.grid.tempos)):
            message = (
                f"The song has {count} tempo points. This puts {tempo_text(setup.grid)} in place of them all. "
                "To change only one, press Y in the editor."
            )
            choices = [Choice("Replace them", apply), Choice("Keep them", action=Menu.BACK)]
            self.app.push(Dialog(self.app, "Replace the tempo points?", message, choices))
        else:
            apply()

    def _ask_keys(self) -> None:
        self.app.push(_KeyModeDialog(self.app, self.work, partial(self._change, "Key mode")))

    def _change(self, label: str, keys: int, **header: object) -> None:
        chart = self.work.chart
        if keys == chart.keys:
            self.work.document.apply(label, None, **header)
            return
        self.work.document.apply(label, edits.with_keys(chart, keys), keys=keys, takes=(), **header)
        self.cursor.deselect()
        if lost := len(chart.notes) - len(self.work.chart.notes):
            self.app.warn(f"Dropped {note_count(lost)} that found no free lane. {Editor.UNDO} undoes it.")

    def _set_preview(self) -> None:
        self.work.document.apply(
            "Preview", info=replace(self.work.chart.info, preview_ms=self.cursor.slot_ms)
        )
        self.app.toasts.show("Song select will play the song from here.")
