"""Naming a chart and fitting the beat grid to its song, before a take or from the editor."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from take0.chart.model import KEY_MODES
from take0.charting.setup import Setup
from take0.charting.work import Recording
from take0.files.errors import Take0Error
from take0.files.names import PICTURE_SUFFIXES, suffix_of
from take0.files.text import clean_line
from take0.live.sound import Sound
from take0.live.track import load_cover
from take0.screens.make.record.quantizing import quantizing_rows
from take0.screens.make.setup.detector import Detector
from take0.screens.make.setup.tempo_panel import TempoPanel
from take0.screens.make.setup.tuner import Tuner
from take0.screens.make.setup.tuning import TuningScreen
from take0.store.paths import Paths
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Action, Control, Menu, Typing
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.render.picture import Picture
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.form import Button, Form, Row, Stepper, Text
from take0.ui.widgets.jobs import Job, Progress, run_job
from take0.ui.widgets.picker import Picker
from take0.ui.widgets.textfield import TextField

_FORM = (widgets.MARGIN, 84, 464, 572)
_COVER = (520, 84, 96, 96)
_NAMES = {
    "title": ("Title", "The song's name in the song list."),
    "artist": ("Artist", "Who made the song."),
    "difficulty_name": ("Difficulty", "A name that tells this chart from the song's others, such as Hard."),
    "author": ("Chart by", "Your name, stored in the chart."),
}
_KEYS_ROW = len(_NAMES)  # the first that takes no typing, where the tempo's keys work
_GUESSED_SOURCES = ("", "tag", "title", "file name")
_PROGRESS_STEPS = 20  # each redraws the screen
_KEYS_HELP = "How many lanes the chart has. You can change it later."
_LATENESS_HELP = "Measures how early or late a take is on average, and corrects that before snapping."
_COVER_HELP = "Choose a picture, or drop one on the window. Without one, the song's own is used."
_HELP = (
    "If the grid fits at the start but not near the end, change the BPM. "
    "If it is off by the same everywhere, nudge the first beat."
)

_Cover = tuple[Picture, Take0Error | None]


class SetupAction(NamedTuple):
    label: str
    action: Action
    run: Callable[[Setup], object]


class SetupScreen(TuningScreen):
    """The set-up form and tempo panel. It closes itself, then calls the chosen action, or `on_cancel`.

    Leaving asks first if something would be lost. With an `on_cancel`, the tempo is that function's to keep.
    """

    help_note = _HELP

    def __init__(
        self,
        app: App,
        sound: Sound,
        paths: Paths,
        recording: Recording | None,
        setup: Setup,
        actions: Sequence[SetupAction],
        start_ms: float = 0,
        on_cancel: Callable[[Setup], object] | None = None,
    ) -> None:
        self.app = app
        song, waveform = (recording.song, recording.waveform) if recording else (None, None)
        self.on_cancel = on_cancel
        self.tuner = Tuner(app, sound, song, setup.grid, setup.tempo_source, start_ms)
        self.detector = Detector(song, paths.cache)
        self.panel = TempoPanel(self.tuner, self.detector, waveform, self._stop_typing)
        self.form = Form(self._rows, _FORM)
        self.form.focus = _KEYS_ROW
        self._song_path = song.path if song else None
        self._setup = setup
        self._actions = actions
        self._fields = {name: TextField(getattr(setup, name)) for name in _NAMES}
        self._cover: Picture | None = None
        self._first_cover: Job[_Cover] | None = Job(partial(self._read_cover, setup.art_path, setup.title))
        self._shown: object = None
        self._was_editing = False
        self._at_first = self.setup

    @property
    def setup(self) -> Setup:
        names: dict[str, Any] = {name: clean_line(field.text) for name, field in self._fields.items()}
        return replace(self._setup, grid=self.tuner.grid, tempo_source=self.tuner.source, **names)

    @property
    def _field(self) -> TextField | None:
        fields = list(self._fields.values())
        return self.panel.editing or (fields[self.form.focus] if self.form.focus < len(fields) else None)

    def commands(self) -> list[Command]:
        moves = [
            Command(Control.PREVIOUS_ROW, "Move", partial(self.form.move, -1)),
            Command(Control.NEXT_ROW, "Move", partial(self.form.move, 1)),
        ]
        actions = [
            Command(each.action, each.label, partial(self._finish, each.run), False) for each in self._actions
        ]
        if self.panel.editing:
            commit = Command(Typing.COMMIT, "Set", self._stop_typing)
            return [commit, Command(Menu.BACK, "Cancel", self.panel.discard), *actions, self.app.help]
        if self.typing:
            next_row = Command(Menu.CONFIRM, "Next", partial(self.form.move, 1))
            return [*moves, next_row, Command(Menu.BACK, "Done", self._stop_typing), *actions, self.app.help]
        row = self._rows()[self.form.focus]
        label, run = (row.verb, row.run) if isinstance(row, Button) else (actions[0].label, actions[0].run)
        return [
            *moves,
            Command(Menu.CONFIRM, label, run),
            *self.panel.commands(),
            *row.commands(),
            *actions,
            self.app.help,
            Command(Menu.BACK, "Back", partial(self._leave_then, lambda: None)),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        if at[0] > _FORM[0] + _FORM[2]:
            self.tuner.skip(-steps * self.tuner.tempo.beat_ms)
        elif not self.panel.editing:
            self.form.on_wheel(steps)

    def on_drop(self, paths: list[Path]) -> None:
        self._load_cover(next((path for path in paths if suffix_of(path) in PICTURE_SUFFIXES), paths[0]))

    def update(self, wall_s: float) -> None:
        tuner, waveform = self.tuner, self.panel.waveform
        tuner.update(wall_s)
        if self.detector.update():
            self._adopt_detected()
        if self._first_cover and self._first_cover.done:
            self._cover, problem = self._first_cover.result()
            self._first_cover = None
            if problem:
                self.app.warn(problem.brief)
        if self.form.active and self._was_editing:  # a click in the form took the focus
            self.panel.commit()
        self._was_editing = self.panel.editing is not None
        self.form.active = not self._was_editing
        decoded = waveform.progress if waveform and tuner.paused else None
        heard = (self.detector.listening, round(self.detector.share * _PROGRESS_STEPS))
        state = (
            self._cover,
            self.app.canvas.pointer,
            bool(tuner.taps_ms),
            tuner.paused,
            decoded,
            heard,
            tuner.tempo,
        )
        if state != self._shown:
            self._shown = state
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        if canvas.fresh:
            canvas.backdrop(self._cover, 0.72)
            for part in (self._draw_song, self.form.draw, self.panel.draw, self._draw_actions):
                canvas.between_passes()
                part(canvas)
        canvas.between_passes()
        self.panel.draw_moving(canvas, self._setup.quantizing.notes_per_beat)

    def _rows(self) -> list[Row]:
        setup = self._setup
        set_keys = partial(self._set, "keys")
        own_cover = [Command(Menu.REMOVE, "Remove", partial(self._load_cover, None))]
        cover = f"Cover: {clean_line(setup.art_path.name)}" if setup.art_path else "Cover"
        return [
            *(Text(*_NAMES[name], field) for name, field in self._fields.items()),
            Stepper("Key mode", _KEYS_HELP, setup.keys, set_keys, KEY_MODES, "{} keys".format),
            *quantizing_rows(setup.quantizing, partial(self._set, "quantizing"), _LATENESS_HELP),
            Button(cover, _COVER_HELP, "Choose", self._pick_cover, more=own_cover if setup.art_path else ()),
        ]

    def _adopt_detected(self) -> None:
        """Use the detected tempo, unless the player has chosen one or is choosing."""
        tuner, estimate = self.tuner, self.detector.estimate
        touched = tuner.source not in _GUESSED_SOURCES or tuner.taps_ms or self.panel.editing
        if estimate and not estimate.problem and not touched:
            tuner.set_grid(estimate.grid, "detected")

    def _set(self, name: str, value: Any) -> None:
        self._setup = replace(self._setup, **{name: value})

    def _stop_typing(self) -> None:
        self.panel.commit()
        self.form.focus = max(self.form.focus, _KEYS_ROW)

    def _finish(self, run: Callable[[Setup], object]) -> None:
        """Leave with the set-up. A tempo that is only a guess first waits for the one that is heard."""

        def leave(_: object = None) -> None:
            if self.detector.update():
                self._adopt_detected()
            self.detector.cancel()
            self.app.pop()
            if self._song_path and not self.tuner.source:
                bpm = self.tuner.tempo.bpm
                self.app.warn(
                    f"No steady tempo was heard, so {bpm:g} BPM is only a placeholder. T sets the tempo."
                )
            run(self.setup)

        if not self.panel.commit():
            return
        if self.detector.listening and self.tuner.source in _GUESSED_SOURCES:
            run_job(self.app, "Finding the tempo", self.detector.wait, leave)
        else:
            leave()

    def _has_changes(self) -> bool:
        now, first = self.setup, self._at_first
        if self.on_cancel:
            return any(getattr(now, name) != getattr(first, name) for name in (*_NAMES, "art_path"))
        return replace(now, tempo_source=first.tempo_source) != first

    def _leave_then(self, then: Callable[[], object]) -> None:
        def close(run: Callable[[Setup], object] | None) -> None:
            self.detector.cancel()
            self.app.close(self)
            if run:
                run(self.setup)
            then()

        self.panel.commit()
        if not self._has_changes():
            close(self.on_cancel)
        elif not isinstance(self.app.top, Dialog):
            choices = [
                Choice("Keep editing", action=Menu.BACK),
                Choice("Discard the changes", partial(close, self.on_cancel)),
            ]
            if not self.on_cancel:
                choices.insert(0, Choice("Apply the changes", partial(close, self._actions[0].run)))
            message = "What you changed here isn't in a chart yet."
            self.app.push(Dialog(self.app, "Leave the set-up?", message, choices, theme.ORANGE))

    def _pick_cover(self) -> None:
        beside = self._setup.art_path or self._song_path
        start = beside.absolute().parent if beside else None
        self.app.push(Picker(self.app, "Choose a cover", self._load_cover, PICTURE_SUFFIXES, start=start))

    def _load_cover(self, path: Path | None) -> None:
        def show(loaded: _Cover) -> None:
            cover, problem = loaded
            if problem:
                self.app.warn(problem.brief)
            if not (problem and path):
                self._cover, self._first_cover = cover, None
                self._set("art_path", path)

        run_job(self.app, "Reading the picture", partial(self._read_cover, path, self.setup.title), show)

    def _read_cover(self, path: Path | None, title: str, _: Progress) -> _Cover:
        return load_cover(path, self._song_path, title)

    def _draw_song(self, canvas: Canvas) -> None:
        widgets.header(canvas, "Set-up")
        hovered = canvas.hotspot(_COVER, self._pick_cover)
        if self._cover:
            canvas.picture(self._cover, _COVER)
        if hovered:
            canvas.panel(_COVER, theme.faded(theme.INK, 0.6), 10, theme.CYAN)
            canvas.text("Change", 568, 132, 16, theme.WHITE, "Bold", "center")
        title, artist = self._fields["title"].shown, self._fields["artist"].shown
        canvas.text(title or "Untitled", 636, 106, 32, theme.WHITE, "BoldItalic", width=604)
        canvas.text(artist or "Unknown artist", 636, 141, 19, theme.MUTED, width=604)
        if self._song_path:
            canvas.text(clean_line(self._song_path.name), 636, 168, 14, theme.FAINT, width=604)
        else:
            canvas.text("The song is missing, so only the metronome plays.", 636, 168, 14, theme.ORANGE)

    def _draw_actions(self, canvas: Canvas) -> None:
        pitch = 728 / max(1, len(self._actions))
        for index, action in enumerate(self._actions):
            box = (520 + index * pitch, 608, pitch - 8, 48)
            canvas.panel(box, theme.PANEL, 8)
            finish = partial(self._finish, action.run)
            widgets.button(canvas, box, action.label, finish, index == 0, action.action)
        widgets.hint_bar(canvas, self.commands())
