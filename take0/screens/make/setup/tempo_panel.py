"""The set-up screen's tempo panel: its keys, its buttons and its two typed values."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from take0.audio.waveform import Waveform
from take0.chart.model import MAX_TIME_MS
from take0.charting.tempo_map import tempo_text
from take0.editing.places import typed_time_ms
from take0.editing.tempo_taps import TAPS_NEEDED
from take0.editing.tempo_text import MAX_BPM, MIN_BPM, typed_bpm, typed_ms
from take0.screens.make.setup.detector import Detector
from take0.screens.make.setup.strip import draw_overview, draw_strip
from take0.screens.make.setup.tuner import Tuner
from take0.ui import theme, widgets
from take0.ui.input.bindings import Action, InSong, Listening, Menu, SetUp
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.textfield import TextField

PANEL = (520, 192, 720, 404)

_LEFT = 536
_PLAY_Y, _BPM_Y, _BEAT_Y, _TAP_Y, _STATUS_Y, _HEARD_Y = 358, 404, 444, 484, 531, 567
_CLOCK = (1128, _PLAY_Y - 17, 96, 34)
_NUDGE_MS = 5
_SKIP_MS = 10_000
_CHOICE_WIDTHS = {"detected": 108, "half": 92, "double": 114}
_SOURCES = {
    "remembered": "Remembered from last time",
    "tag": "BPM from the tag",
    "title": "BPM from the title",
    "file name": "BPM from the file name",
    "detected": "Detected",
    "tapped": "Tapped",
    "set": "Set by hand",
}


@dataclass
class TempoPanel:
    """The tempo's controls. `on_use` is called before a button acts, so that the screen can stop typing."""

    tuner: Tuner
    detector: Detector
    waveform: Waveform | None
    on_use: Callable[[], object]

    def __post_init__(self) -> None:
        self.bpm = TextField()
        self.first_beat = TextField()
        self.editing: TextField | None = None

    def commands(self) -> list[Command]:
        tuner = self.tuner
        quiet = partial(Command, hint=False)
        heard = [
            quiet(Menu.NUMBERS[number], f"Tempo: {name}", partial(tuner.set_grid, grid))
            for number, (name, grid) in enumerate(self.detector.choices.items(), 1)
        ]
        return [
            quiet(SetUp.TAP, "Tap", lambda: tuner.tap(tuner.app.now())),
            quiet(Listening.LESS, "BPM", partial(tuner.step_bpm, -1)),
            quiet(SetUp.FASTER, "BPM", partial(tuner.step_bpm, 1)),
            Command(SetUp.SLIGHTLY_SLOWER, "BPM by 0.01", partial(tuner.step_bpm, -0.01)),
            Command(SetUp.SLIGHTLY_FASTER, "BPM by 0.01", partial(tuner.step_bpm, 0.01)),
            quiet(InSong.EARLIER, f"{tuner.start_name} by {_NUDGE_MS} ms", partial(tuner.nudge, -_NUDGE_MS)),
            quiet(InSong.LATER, f"{tuner.start_name} by {_NUDGE_MS} ms", partial(tuner.nudge, _NUDGE_MS)),
            quiet(InSong.SLIGHTLY_EARLIER, f"{tuner.start_name} by 1 ms", partial(tuner.nudge, -1)),
            quiet(InSong.SLIGHTLY_LATER, f"{tuner.start_name} by 1 ms", partial(tuner.nudge, 1)),
            Command(Menu.PAGE_UP, "Seek", partial(tuner.skip, -_SKIP_MS)),
            Command(Menu.PAGE_DOWN, "Seek", partial(tuner.skip, _SKIP_MS)),
            *heard,
            quiet(SetUp.EARLIER_DOWNBEAT, "Downbeat by a beat", partial(tuner.move_downbeat, -1)),
            quiet(SetUp.LATER_DOWNBEAT, "Downbeat by a beat", partial(tuner.move_downbeat, 1)),
            quiet(SetUp.HALVE, "Halve, double the BPM", partial(tuner.scale_bpm, 0.5)),
            quiet(SetUp.DOUBLE, "Halve, double the BPM", partial(tuner.scale_bpm, 2)),
            quiet(SetUp.SHORTER_BAR, "Beats per bar", partial(tuner.step_bar, -1)),
            quiet(SetUp.LONGER_BAR, "Beats per bar", partial(tuner.step_bar, 1)),
            quiet(SetUp.TYPE_BPM, "Type the BPM", partial(self.edit, self.bpm)),
            quiet(
                SetUp.TYPE_FIRST_BEAT,
                f"Type the {tuner.start_name.lower()}",
                partial(self.edit, self.first_beat),
            ),
            quiet(Listening.PLAY, "Play or pause", tuner.toggle_pause),
            quiet(Menu.FIRST, "To the start", partial(tuner.seek, 0)),
            quiet(Menu.LAST, "Near the end", tuner.seek_ending),
            quiet(SetUp.METRONOME, "Metronome", tuner.toggle_metronome),
        ]

    def edit(self, field: TextField) -> None:
        """Start typing a value. The field starts empty, over its old value."""
        self.on_use()
        field.clear()
        self.editing = field

    def discard(self) -> None:
        self.editing = None

    def commit(self) -> bool:
        """Take what was typed, if anything. False, with a warning, if it makes no sense."""
        field, self.editing = self.editing, None
        if field is None or not field.text.strip():
            return True
        if field is self.bpm and (bpm := typed_bpm(field.text)):
            self.tuner.set_bpm(bpm)
        elif field is self.bpm:
            self.tuner.app.warn(f"The BPM should be a number from {MIN_BPM:g} to {MAX_BPM:g}.")
            return False
        elif (time_ms := _typed_start_ms(field.text)) is not None and abs(time_ms) <= MAX_TIME_MS:
            self.tuner.set_first_beat(time_ms)
        else:
            self.tuner.app.warn("That should be a time in milliseconds, such as 212.5, or like 1:11.25.")
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        tuner, tempo = self.tuner, self.tuner.tempo
        canvas.panel(PANEL, theme.PANEL, 14, theme.EDGE)
        button = partial(self._button, canvas)
        button("Play" if tuner.paused else "Pause", Listening.PLAY, _LEFT, _PLAY_Y, 126)
        button("Start", Menu.FIRST, 668, _PLAY_Y, 118)
        button("Near the end", Menu.LAST, 792, _PLAY_Y, 160)
        button("Metronome on" if tuner.metronome else "Metronome off", SetUp.METRONOME, 958, _PLAY_Y, 164)
        bpm = f"{tempo.bpm:.3f}".rstrip("0").rstrip(".")
        self._value(canvas, "BPM", self.bpm, SetUp.TYPE_BPM, _BPM_Y, bpm)
        button("Slower", Listening.LESS, 782, _BPM_Y, 106)
        button("Faster", SetUp.FASTER, 894, _BPM_Y, 106)
        button("Halve", SetUp.HALVE, 1006, _BPM_Y, 106)
        button("Double", SetUp.DOUBLE, 1118, _BPM_Y, 106)
        first_beat = f"{round(tuner.first_beat_ms, 1):.10g} ms"
        self._value(canvas, tuner.start_name, self.first_beat, SetUp.TYPE_FIRST_BEAT, _BEAT_Y, first_beat)
        button("Earlier", InSong.EARLIER, 782, _BEAT_Y, 106)
        button("Later", InSong.LATER, 894, _BEAT_Y, 106)
        self._stepper(canvas, f"{tempo.beats_per_bar} per bar", SetUp.SHORTER_BAR, SetUp.LONGER_BAR, _BEAT_Y)
        canvas.between_passes()
        button("Tap the beat", SetUp.TAP, _LEFT, _TAP_Y, 238)
        self._draw_taps(canvas)
        canvas.fill((_LEFT, _STATUS_Y - 21, 688, 1), theme.EDGE)
        self._draw_status(canvas)
        self._draw_choices(canvas)

    def draw_moving(self, canvas: Canvas, notes_per_beat: int) -> None:
        """Draw the parts that change as the song plays. Each covers what was there."""
        tuner = self.tuner
        draw_strip(canvas, tuner, self.waveform, notes_per_beat)
        draw_overview(canvas, tuner, self.waveform)
        clock = f"{theme.clock_text(tuner.time_ms)} / {theme.clock_text(tuner.length_ms)}"
        with canvas.region(_CLOCK):
            canvas.fill(_CLOCK, theme.INK)
            middle = _CLOCK[0] + _CLOCK[2] / 2
            canvas.text(clock, middle, _PLAY_Y, 15, theme.MUTED, "Bold", "center", width=90)

    def _button(self, canvas: Canvas, label: str, action: Action, left: float, y: float, width: int) -> None:
        widgets.button(canvas, (left, y - 17, width, 34), label, partial(self._press, action), action=action)

    def _stepper(self, canvas: Canvas, label: str, less: Action, more: Action, y: float) -> None:
        canvas.text(label, 1115, y, 16, theme.WHITE, "Bold", "center")
        self._button(canvas, "−", less, 1006, y, 64)
        self._button(canvas, "+", more, 1160, y, 64)

    def _press(self, action: Action) -> None:
        self.on_use()
        next(command for command in self.commands() if command.action == action).run()

    def _value(
        self, canvas: Canvas, label: str, field: TextField, action: Action, y: float, text: str
    ) -> None:
        canvas.text(label, _LEFT, y, 17, theme.MUTED, "Bold")
        box = (624, y - 17, 150, 34)
        if field is self.editing:
            field.placeholder = text
            field.draw(canvas, box)
        else:
            hovered = canvas.hotspot(box, partial(self.edit, field))
            canvas.panel(box, theme.faded(theme.INK, 0.75), 8, theme.FAINT if hovered else theme.EDGE)
            canvas.text(text, 636, y, 20, theme.CYAN, "Bold", width=104)
            widgets.keycap(canvas, action.key.upper(), 744, y, theme.MUTED)

    def _draw_status(self, canvas: Canvas) -> None:
        detector, estimate = self.detector, self.detector.estimate
        source = "detected" if self.tuner.grid == detector.choices.get("detected") else self.tuner.source
        label = _SOURCES.get(source, "Not tuned yet")
        chip_left = _LEFT + 688 - widgets.chip_width(canvas, label, 14)
        widgets.chip(canvas, label, chip_left, _STATUS_Y, theme.CYAN if source else theme.ORANGE, 14)
        if detector.listening:
            text, color = "Listening for the tempo…", theme.MUTED
            widgets.meter(canvas, (_LEFT, _HEARD_Y - 4, 460, 8), detector.share)
        elif estimate and estimate.rival and not estimate.problem:
            number = list(detector.choices).index(estimate.rival.name) + 1
            text = f"Two readings are close. Hear 1 and {number}, and stay on the one that fits."
            color = theme.GOLD
        elif estimate and not estimate.problem:
            moves = "a tempo that moves, " if len(estimate.grid.tempos) > 1 else ""
            text = f"Heard {moves}{tempo_text(estimate.grid)}, with {estimate.confidence:.0%} confidence."
            color = theme.GREEN
        else:
            problem = estimate.problem if estimate else "there is no song to listen to"
            text, color = f"{problem[0].upper()}{problem[1:]}. Tap the beat with T.", theme.ORANGE
        canvas.text(text, _LEFT, _STATUS_Y, 16, color, width=chip_left - _LEFT - 12)

    def _draw_choices(self, canvas: Canvas) -> None:
        left = _LEFT
        estimate = self.detector.estimate
        for number, (name, grid) in enumerate(self.detector.choices.items(), 1):
            label = name.capitalize()
            if name == "detected":
                label = "Guess" if estimate and estimate.problem else "Heard"
            action = Menu.NUMBERS[number]
            box = (left, _HEARD_Y - 17, _CHOICE_WIDTHS.get(name, 128), 34)
            in_use = grid == self.tuner.grid
            widgets.button(canvas, box, label, partial(self._press, action), in_use, action)
            if estimate and estimate.rival and name in ("detected", estimate.rival.name):
                canvas.fill((left + 8, _HEARD_Y + 19, box[2] - 16, 2), theme.GOLD)
            left += box[2] + 6
        self._stepper(canvas, "Downbeat", SetUp.EARLIER_DOWNBEAT, SetUp.LATER_DOWNBEAT, _HEARD_Y)

    def _draw_taps(self, canvas: Canvas) -> None:
        count = len(self.tuner.taps_ms)
        for index in range(TAPS_NEEDED):
            canvas.dot(794 + 15 * index, _TAP_Y, 5, theme.GREEN if index < count else theme.HOVER)
        if not count:
            advice = "Tap eight beats, from the first of a bar."
        elif count < TAPS_NEEDED:
            advice = f"{TAPS_NEEDED - count} more. The metronome waits."
        elif self.tuner.taps_fit:
            advice = f"{count} taps. More make it more exact."
        else:
            advice = "Uneven. Rest a moment and start again."
        canvas.text(advice, 918, _TAP_Y, 16, theme.MUTED, width=306)


def _typed_start_ms(text: str) -> float | None:
    time_ms = typed_ms(text)
    return typed_time_ms(text) if time_ms is None else time_ms
