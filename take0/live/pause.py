"""The pause menu, and the sound settings that it offers."""

from collections.abc import Callable, Sequence

from take0.audio.output import Output
from take0.audio.transport import Transport
from take0.live.sound import Sound
from take0.store.settings.model import MAX_OFFSET_MS
from take0.ui.app import App
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.theme import Box, offset_text
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.form import ROW_HEIGHT, Row, Slider, draw_row


class PauseMenu(Dialog):
    """Buttons, with `rows` to adjust below them. While it is open, an `output` that has stopped is tried again."""

    def __init__(
        self,
        app: App,
        reason: str,
        choices: list[Choice],
        rows: Callable[[], Sequence[Row]],
        output: Output | None,
    ) -> None:
        super().__init__(app, "Paused", reason, choices)
        self._rows = rows
        self._output = output
        self._working = True
        self.room_below = len(rows()) * ROW_HEIGHT

    def commands(self) -> list[Command]:
        row = self.focus - len(self.choices)
        resume = Command(InSong.RESUME, "Resume", self.app.pop, hint=False)
        return [*(self._rows()[row].commands() if row >= 0 else ()), *super().commands(), resume]

    def move(self, step: int) -> None:
        self.focus = (self.focus + step) % (len(self.choices) + len(self._rows()))

    def draw_below(self, canvas: Canvas, box: Box) -> None:
        left, top, width, _ = box
        for number, row in enumerate(self._rows()):
            row_box = (left, top + number * ROW_HEIGHT, width, ROW_HEIGHT - 4)
            draw_row(canvas, row, row_box, self.focus == len(self.choices) + number)

    def update(self, wall_s: float) -> None:
        if self._output is None:
            return
        self._output.recover()
        if self._output.working != self._working:
            self._working = self._output.working
            if self._working:
                self.message = "The sound device had stopped, and is back."
            else:
                self.message = "The sound device stopped. Plug it in again, or resume without sound."
            self.app.redraw()


class SoundRows:
    """The music volume and the device's offset. A change is stored, and reaches the paused song too."""

    def __init__(self, sound: Sound, transport: Transport) -> None:
        self._sound = sound
        self._transport = transport

    def rows(self) -> list[Row]:
        settings = self._sound.preferences.settings
        return [
            Slider("Music volume", "", settings.music_volume, self._set_volume, 0, 100, 5, "{:g}%".format),
            Slider(
                "Offset", "", settings.offset, self._set_offset, -MAX_OFFSET_MS, MAX_OFFSET_MS, 1, offset_text
            ),
        ]

    def _set_volume(self, percent: float) -> None:
        self._sound.preferences.change(music_volume=percent)
        self._transport.volume = self._sound.music_volume

    def _set_offset(self, offset_ms: float) -> None:
        self._transport.offset_ms += round(offset_ms) - self._sound.preferences.settings.offset
        self._sound.preferences.change(offset=offset_ms)
