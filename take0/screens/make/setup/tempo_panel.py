"""The set-up screen's tempo panel: its keys, its buttons and its two typed values."""

from collections.abc import Callable
from functools import partial

from take0.audio.waveform import Waveform
from take0.chart.model import MAX_TIME_MS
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


class TempoPanel:
    """`on_use` is called before each of its buttons acts, so that the screen can stop typing."""

    def __init__(
        self, tuner: Tuner, detector: Detector, waveform: Waveform | None, on_use: Callable[[], object]
    ) -> None:
        self.tuner = tuner
        self.detector = detector
        self.waveform = waveform
        self.bpm = TextField()
        self.first_beat = TextField()
        self.editing: TextField | None = None
        self._on_use = on_use

    def commands(self) -> list[Command]:
        tuner = self.tuner
        steps: tuple[tuple[Action, Action, str, Callable[[float], object], float], ...] = (
            (Listening.LESS, SetUp.FASTER, "BPM", tuner.step_bpm, 1),
            (SetUp.SLIGHTLY_SLOWER, SetUp.SLIGHTLY_FASTER, "BPM by 0.01", tuner.step_bpm, 0.01),
            (InSong.EARLIER, InSong.LATER, f"First beat by {_NUDGE_MS} ms", tuner.nudge, _NUDGE_MS),
            (InSong.SLIGHTLY_EARLIER, InSong.SLIGHTLY_LATER, "First beat by 1 ms", tuner.nudge, 1),
            (Menu.PAGE_UP, Menu.PAGE_DOWN, "Seek", tuner.skip, _SKIP_MS),
        )
        return [
            Command(SetUp.TAP, "Tap", lambda: tuner.tap(tuner.app.now()), hint=False),
            *(
                Command(action, label, partial(run, amount), hint=label in ("BPM by 0.01", "Seek"))
                for less, more, label, run, step in steps
                for action, amount in ((less, -step), (more, step))
            ),
            *(
                Command(Menu.NUMBERS[number], f"Tempo: {name}", partial(tuner.set_tempo, tempo), hint=False)
                for number, (name, tempo) in enumerate(self.detector.choices.items(), 1)
            ),
            Command(
                SetUp.EARLIER_DOWNBEAT, "Downbeat by a beat", partial(tuner.move_downbeat, -1), hint=False
            ),
            Command(SetUp.LATER_DOWNBEAT, "Downbeat by a beat", partial(tuner.move_downbeat, 1), hint=False),
            Command(SetUp.HALVE, "Halve, double the BPM", partial(tuner.scale_bpm, 0.5), hint=False),
            Command(SetUp.DOUBLE, "Halve, double the BPM", partial(tuner.scale_bpm, 2), hint=False),
            Command(SetUp.SHORTER_BAR, "Beats per bar", partial(tuner.step_bar, -1), hint=False),
            Command(SetUp.LONGER_BAR, "Beats per bar", partial(tuner.step_bar, 1), hint=False),
            Command(SetUp.TYPE_BPM, "Type the BPM", partial(self.edit, self.bpm), hint=False),
            Command(
                SetUp.TYPE_FIRST_BEAT, "Type the first beat", partial(self.edit, self.first_beat), hint=False
            ),
            Command(Listening.PLAY, "Play or pause", tuner.toggle_pause, hint=False),
            Command(Menu.FIRST, "To the start", partial(tuner.seek, 0), hint=False),
            Command(Menu.LAST, "Near the end", tuner.seek_ending, hint=False),
            Command(SetUp.METRONOME, "Metronome", tuner.toggle_metronome, hint=False),
        ]

    def edit(self, field: TextField) -> None:
        """The field starts empty, over its old value."""
        self._on_use()
        field.clear()
        self.editing = field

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
        elif (time_ms := typed_ms(field.text)) is not None and abs(time_ms) <= MAX_TIME_MS:
            self.tuner.set_first_beat(time_ms)
        else:
            self.tuner.app.warn("The first beat should be a time in milliseconds, such as 212.5.")
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        tuner, tempo = self.tuner, self.tuner.tempo
        canvas.panel(PANEL, theme.PANEL, 14, theme.EDGE)
        self._buttons(
            canvas,
            _LEFT,
            _PLAY_Y,
            ("Play" if tuner.paused else "Pause", Listening.PLAY, 126),
            ("Start", Menu.FIRST, 118),
            ("Near the end", Menu.LAST, 160),
            ("Metronome on" if tuner.metronome else "Metronome off", SetUp.METRONOME, 164),
        )
        self._value(
            canvas, "BPM", self.bpm, SetUp.TYPE_BPM, _BPM_Y, f"{tempo.bpm:.3f}".rstrip("0").rstrip(".")
        )
        buttons = (
            ("Slower", Listening.LESS, 106),
            ("Faster", SetUp.FASTER, 106),
            ("Halve", SetUp.HALVE, 106),
            ("Double", SetUp.DOUBLE, 106),
        )
        self._buttons(canvas, 782, _BPM_Y, *buttons)
        self._value(
            canvas,
            "First beat",
            self.first_beat,
            SetUp.TYPE_FIRST_BEAT,
            _BEAT_Y,
            f"{round(tempo.time_ms, 1):.10g} ms",
        )
        self._buttons(canvas, 782, _BEAT_Y, ("Earlier", InSong.EARLIER, 106), ("Later", InSong.LATER, 106))
        canvas.text(f"{tempo.beats_per_bar} per bar", 1115, _BEAT_Y, 16, theme.WHITE, "Bold", "center")
        self._buttons(canvas, 1006, _BEAT_Y, ("−", SetUp.SHORTER_BAR, 64))
        self._buttons(canvas, 1160, _BEAT_Y, ("+", SetUp.LONGER_BAR, 64))
        canvas.between_passes()
        self._buttons(canvas, _LEFT, _TAP_Y, ("Tap the beat", SetUp.TAP, 238))
        self._draw_taps(canvas)
        canvas.fill((_LEFT, _STATUS_Y - 21, 688, 1), theme.EDGE)
        self._draw_status(canvas)
        self._draw_choices(canvas)

    def draw_moving(self, canvas: Canvas, notes_per_beat: int) -> None:
        """The parts that change as the song plays. Each covers what was there."""
        tuner = self.tuner
        draw_strip(canvas, tuner, self.waveform, notes_per_beat)
        draw_overview(canvas, tuner, self.waveform)
        clock = f"{theme.clock_text(tuner.time_ms)} / {theme.clock_text(tuner.length_ms)}"
        with canvas.region(_CLOCK):
            canvas.fill(_CLOCK, theme.INK)
            canvas.text(
                clock, _CLOCK[0] + _CLOCK[2] / 2, _PLAY_Y, 15, theme.MUTED, "Bold", "center", width=90
            )

    def _buttons(self, canvas: Canvas, left: float, y: float, *buttons: tuple[str, Action, int]) -> None:
        """Draw a row of buttons. Each is a label, the action of its command, and a width."""
        for label, action, width in buttons:
            widgets.button(
                canvas, (left, y - 17, width, 34), label, partial(self._press, action), action=action
            )
            left += width + 6

    def _press(self, action: Action) -> None:
        self._on_use()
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
        source = "detected" if self.tuner.tempo == detector.choices.get("detected") else self.tuner.source
        label = _SOURCES.get(source, "Not tuned yet")
        chip_left = _LEFT + 688 - widgets.chip_width(canvas, label, 14)
        widgets.chip(canvas, label, chip_left, _STATUS_Y, theme.CYAN if source else theme.ORANGE, 14)
        if detector.listening:
            text, color = "Listening for the tempo…", theme.MUTED
            widgets.meter(canvas, (_LEFT, _HEARD_Y - 4, 460, 8), detector.share)
        elif estimate and not estimate.problem:
            text, color = (
                f"Heard {estimate.bpm:.7g} BPM, with {estimate.confidence:.0%} confidence.",
                theme.GREEN,
            )
        else:
            problem = estimate.problem if estimate else "there is no song to listen to"
            text, color = f"{problem[0].upper()}{problem[1:]}. Tap the beat with T.", theme.ORANGE
        canvas.text(text, _LEFT, _STATUS_Y, 16, color, width=chip_left - _LEFT - 12)

    def _draw_choices(self, canvas: Canvas) -> None:
        left, estimate = _LEFT, self.detector.estimate
        for number, (name, tempo) in enumerate(self.detector.choices.items(), 1):
            label, action, width = name.capitalize(), Menu.NUMBERS[number], _CHOICE_WIDTHS.get(name, 128)
            if name == "detected":
                label = "Guess" if estimate and estimate.problem else "Heard"
            box = (left, _HEARD_Y - 17, width, 34)
            widgets.button(
                canvas, box, label, partial(self._press, action), tempo == self.tuner.tempo, action
            )
            left += width + 6
        canvas.text("Downbeat", 1115, _HEARD_Y, 16, theme.WHITE, "Bold", "center")
        self._buttons(canvas, 1006, _HEARD_Y, ("−", SetUp.EARLIER_DOWNBEAT, 64))
        self._buttons(canvas, 1160, _HEARD_Y, ("+", SetUp.LATER_DOWNBEAT, 64))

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
