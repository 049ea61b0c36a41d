"""The editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from take0.charting.sets.model import label_of
from take0.files.names import AUDIO_SUFFIXES, PICTURE_SUFFIXES, suffix_of
from take0.screens.make.editor.gauge import Gauge
from take0.screens.make.editor.gestures import Gestures
from take0.screens.make.editor.navigation import Navigation
from take0.screens.make.editor.note_commands import NoteCommands
from take0.screens.make.editor.panels import Panels, draw_advice
from take0.screens.make.editor.problem_list import problem_commands
from take0.screens.make.editor.ruler import Ruler
from take0.screens.make.editor.saving import Saver
from take0.screens.make.editor.sets import views
from take0.screens.make.editor.sets.commands import SetCommands
from take0.screens.make.editor.song_commands import SongCommands
from take0.screens.make.editor.tempo_commands import TempoCommands
from take0.screens.make.editor.timeline import Timeline
from take0.ui import theme
from take0.ui.input.bindings import Around, Editor, Listening, Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.toasts import Column

_PLAYING_ON_S = 0.7  # lane keys this soon after a take or a test, or after each other then, are still play
_HELP_NOTE = (
    "1 to 8 add or remove a note at the cursor; hold one and move to make a hold. Click in a lane to add a "
    "note, and drag up for a hold. Drag a note to move it, or its tail to resize it. Right-click deletes. "
    "Shift-drag selects, and so does dragging on the waveform. Drag a beat line by the bar numbers."
)


class EditorScreen(Screen):
    """The chart on a timeline. `open_files` takes what is dropped, once the work here has been closed."""

    help_note = _HELP_NOTE

    def __init__(
        self, song: SongCommands, sets: SetCommands, open_files: Callable[[list[Path]], object]
    ) -> None:
        self.app = song.app
        self.work = song.work
        self.cursor = song.cursor
        self.song = song
        self.timeline = Timeline(self.work, self.cursor, song.lanes.settings.color_blind)
        self.gestures = Gestures(self.work, self.cursor, self.timeline, self.app.held)
        self.notes = NoteCommands(self.work, self.cursor, self.app.toasts, sets.clipboard)
        self.sets = sets
        self.charts = sets.charts
        self._open_files = open_files
        self.ruler = Ruler(self.timeline, self.app.held, song.drag_grid)
        self.gauge = Gauge(self.work)
        self.panels = Panels(self.timeline, self.gauge)
        self._shown: object = None
        self._playing_on_until_s = 0.0

    @property
    def animating(self) -> bool:
        return self.cursor.playing

    @property
    def toast_column(self) -> Column:
        return 16, 16, 268  # over the heading and the cover, clear of the time and the lanes

    def commands(self) -> list[Command]:
        cursor = self.cursor
        end_ms = self.work.chart.end_ms or self.work.length_ms
        if cursor.range or self.work.document.selection:
            back = Command(Menu.BACK, "Deselect", cursor.deselect)
        else:
            back = Command(Menu.BACK, "Close", partial(self._close_then, lambda: None))
        quiet = partial(Command, hint=False)
        return [
            Command(Listening.PLAY, "Play, stop", cursor.toggle_play),
            Command(Menu.UP, "Step", partial(cursor.step, 1)),
            Command(Menu.DOWN, "Step", partial(cursor.step, -1)),
            Command(Menu.PAGE_UP, "Bar", partial(cursor.step_bar, 1)),
            Command(Menu.PAGE_DOWN, "Bar", partial(cursor.step_bar, -1)),
            Command(Menu.LEFT, "Snap", partial(cursor.step_snap, -1)),
            Command(Menu.RIGHT, "Snap", partial(cursor.step_snap, 1)),
            Command(Listening.LESS, "Zoom", partial(cursor.zoom, -1)),
            Command(Listening.MORE, "Zoom", partial(cursor.zoom, 1)),
            quiet(Menu.FIRST, "Start, last note", partial(cursor.go_to, 0)),
            quiet(Menu.LAST, "Start, last note", partial(cursor.go_to, end_ms)),
            quiet(Editor.SELECT_UP, "Select a range", partial(cursor.extend_range, cursor.step, 1)),
            quiet(Editor.SELECT_DOWN, "Select a range", partial(cursor.extend_range, cursor.step, -1)),
            quiet(Editor.SELECT_BAR_UP, "Select bars", partial(cursor.extend_range, cursor.step_bar, 1)),
            quiet(Editor.SELECT_BAR_DOWN, "Select bars", partial(cursor.extend_range, cursor.step_bar, -1)),
            *self.notes.commands(),
            *self.song.commands(),
            *TempoCommands(self.app, cursor, self.song.set_grid).commands(),
            *Navigation(self.app, cursor).commands(),
            quiet(Around.SPECTROGRAM, "Spectrogram", self.timeline.strip.toggle_spectrogram),
            quiet(Editor.NOTE_TICKS, "Note ticks", cursor.ticks.toggle_notes),
            quiet(Editor.METRONOME, "Metronome", cursor.ticks.toggle_beats),
            quiet(Editor.SLOW, "Slow playback", cursor.step_rate),
            Command(Menu.SAVE, "Save", self.sets.saver.save),
            *self.sets.commands(),
            *problem_commands(self.app, cursor),
            quiet(Editor.EXPORT, "Save and export", self.saver(self.song.export).save),
            self.app.help,
            back,
        ]

    def saver(self, then: Callable[[], object] = lambda: None) -> Saver:
        return replace(self.sets.saver, then=then)

    def enter(self) -> None:
        if self.song.was_live:
            self.song.was_live = False
            self._playing_on_until_s = self.app.now() + _PLAYING_ON_S

    def leave(self) -> None:
        self.cursor.stop()
        self.on_focus_lost()

    def may_quit(self) -> bool:
        if self.charts.unsaved:
            self._close_then(self.app.request_quit)
            return False
        self.charts.close()
        return True

    def on_key(self, key: Key) -> None:
        if self._is_playing_on(key):
            self._playing_on_until_s = key.wall_s + _PLAYING_ON_S
        elif key.place in Editor.LANE_PLACES and not key.ctrl:
            if not key.repeat:
                self.notes.number_key(Editor.LANE_PLACES.index(key.place), key.down)
        elif not (self.gestures.ghosts or self.ruler.dragging):
            super().on_key(key)  # a command in mid-drag would pull the notes from under it

    def on_wheel(self, steps: int, at: Point) -> None:
        if self.app.held & {"lctrl", "rctrl"}:
            self.cursor.zoom(steps)
        else:
            self.cursor.step(steps)

    def on_right_click(self, at: Point) -> None:
        self.gestures.delete_at(at)

    def on_release(self) -> None:
        self.gestures.release()
        self.ruler.release()

    def on_focus_lost(self) -> None:
        self.gestures.cancel()
        self.ruler.cancel()
        self.notes.heads_ms.clear()

    def on_stall(self) -> None:
        if self.cursor.playing:
            self.cursor.stop()
            self.app.toasts.show("The editor was held up, so the song stopped where you were.")

    def on_drop(self, paths: list[Path]) -> None:
        suffix = suffix_of(paths[0])
        if suffix in PICTURE_SUFFIXES:
            if problem := self.work.set_art(paths[0].absolute()):
                self.app.warn(problem.brief)
        elif suffix in AUDIO_SUFFIXES and self.work.song is None:
            self.song.use_song(paths[0])
        else:
            self._close_then(partial(self._open_files, paths))

    def update(self, wall_s: float) -> None:
        self.cursor.update(wall_s)
        if self.work.follow_sounds():
            self.app.redraw()
        self.gauge.update(wall_s)
        if (shown := (self.timeline.strip.progress, self.gauge.difficulty)) != self._shown:
            self._shown = shown
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        self.panels.draw(canvas, self.commands())
        self.timeline.draw(canvas, self.gestures.hidden, [*self.gestures.ghosts, *self.notes.ghosts])
        self.gestures.register(canvas)
        self.ruler.draw(canvas)
        if not self.work.chart.notes:
            draw_advice(canvas)
        views.draw_tabs(canvas, self.sets)
        views.draw_beside(canvas, self.charts, self.timeline, self.sets.show)

    def _is_playing_on(self, key: Key) -> bool:
        """Whether a key is the tail of a take, which can end under the player's fingers, and no command."""
        is_game_key = key.place in self.song.lanes.controls(self.work.chart.keys) and not key.ctrl
        return key.down and is_game_key and key.wall_s < self._playing_on_until_s

    def _close_then(self, then: Callable[[], object]) -> None:
        def close() -> None:
            self.charts.close()
            self.app.close(self)
            then()

        if not self.charts.unsaved:
            close()
        elif not (isinstance(self.app.top, Dialog) and self.app.top.title == "Unsaved work"):
            choices = [
                Choice("Save", self.saver(close).save, Menu.SAVE),
                Choice("Discard the changes", close),
                Choice("Keep editing", action=Menu.BACK),
            ]
            names = ", ".join(label_of(work.chart) for work in self.charts.unsaved)
            message = f"{self.work.title} has changes that aren't saved, in {names}."
            self.app.push(Dialog(self.app, "Unsaved work", message, choices, theme.ORANGE))
