"""Calibration's first step: tap to a metronome, and get an offset for the sound device."""

from take0.live.sound import Sound
from take0.screens.lanes import LaneSetup
from take0.screens.settings.calibration.estimate import BEAT_MS, TAPS_NEEDED, Estimate, estimate
from take0.screens.settings.calibration.metronome import NO_SOUND, NO_SOUND_ADVICE, MetronomeScreen
from take0.screens.settings.calibration.picture import PictureScreen
from take0.screens.settings.calibration.plot import draw_taps
from take0.store.settings.model import clamped_offset
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.theme import offset_text

_KEPT_TAPS = 48
_CHORD_MS = 30  # keys struck together are one tap
_PAD = (424, 84, 816, 572)
_PAD_MIDDLE = _PAD[0] + _PAD[2] / 2


class CalibrationScreen(MetronomeScreen):
    """Collects the taps. Nothing on it moves with the beat, so that the taps follow the ear alone."""

    def __init__(self, app: App, sound: Sound, preferences: Preferences, lanes: LaneSetup) -> None:
        super().__init__(app, sound, preferences, lanes)
        self.transport.offset_ms = 0  # the whole latency is measured, not what the old offset leaves
        self.taps_ms: list[float] = []
        self.estimate: Estimate | None = None

    @property
    def animating(self) -> bool:
        return False

    @property
    def proposal_ms(self) -> int | None:
        return clamped_offset(self.estimate.latency_ms) if self.estimate and self.estimate.trusted else None

    def commands(self) -> list[Command]:
        skip = Command(Menu.CLOSE, "Skip", self.app.pop)
        if not self.has_sound:
            return [skip]
        start_over = Command(Menu.START_OVER, "Start over", self._clear)
        picture_step = Command(Menu.SWITCH, "Picture step", self._next)
        if self.proposal_ms is None:
            return [skip, start_over, picture_step]
        accept = Command(Menu.CONFIRM, "Use this offset", self._accept)
        return [accept, Command(Menu.BACK, "Skip", self.app.pop), start_over, picture_step]

    def enter(self) -> None:
        super().enter()
        if not self.preferences.settings.calibration_asked:
            self.preferences.change(calibration_asked=True)

    def on_sound_lost(self) -> None:
        self._clear()  # the device that comes back may be another

    def on_key(self, key: Key) -> None:
        if self.claims(key):
            super().on_key(key)
        elif (
            key.down
            and not (key.repeat or key.ctrl or key.alt)
            and (key.on_pad or self._is_tap_key(key.place))
        ):
            self._tap(key.wall_s)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        canvas.between_passes()
        widgets.header(canvas, "Calibration")
        self._draw_guide(canvas)
        canvas.between_passes()
        canvas.panel(_PAD, edge=theme.EDGE, radius=16)
        canvas.hotspot(_PAD, lambda: self._tap(self.app.now()))
        canvas.between_passes()
        if not self.has_sound:
            canvas.text(NO_SOUND, _PAD_MIDDLE, 320, 40, theme.ORANGE, "BoldItalic", "center")
            canvas.paragraph(NO_SOUND_ADVICE, (_PAD_MIDDLE - 240, 364, 480, 90), align="center")
        elif self.estimate:
            self._draw_estimate(canvas, self.estimate)
        else:
            self._draw_count(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _is_tap_key(self, place: str) -> bool:
        """Whether the key counts as a tap. Keys such as the volume's are left alone."""
        lanes = self.preferences.settings.keys.values()
        return len(place) == 1 or place == "space" or any(place in places for places in lanes)

    def _tap(self, wall_s: float) -> None:
        time_ms = self.transport.time_ms(wall_s)
        in_chord = self.taps_ms and abs(time_ms - self.taps_ms[-1]) < _CHORD_MS
        if self.transport.playing and time_ms > -BEAT_MS / 2 and not in_chord:
            self.taps_ms = [*self.taps_ms, time_ms][-_KEPT_TAPS:]
            self.estimate = estimate(self.taps_ms)
            self.app.redraw()

    def _clear(self) -> None:
        self.taps_ms, self.estimate = [], None
        self.app.redraw()

    def _accept(self) -> None:
        if self.proposal_ms is not None:
            self.preferences.change(offset=self.proposal_ms)
            self._next()

    def _next(self) -> None:
        self.app.replace(PictureScreen(self.app, self.sound, self.preferences, self.lanes))

    def _draw_guide(self, canvas: Canvas) -> None:
        canvas.panel((40, 84, 368, 572), edge=theme.EDGE, radius=16)
        widgets.caption(canvas, "Step 1 of 2", 64, 118, theme.CYAN)
        canvas.text("Tap to the click", 64, 154, 32, face="BoldItalic")
        advice = (
            "Speakers and headphones play a little late. Tap along by ear, and the game will allow for it. "
            "Closing your eyes helps."
        )
        canvas.paragraph(advice, (64, 186, 320, 130))
        widgets.caption(canvas, "Sound device", 64, 336)
        device = (self.sound.output.opened_name or "System default") if self.has_sound else "None"
        canvas.text(device, 64, 362, 20, face="Bold", width=320)
        widgets.caption(canvas, "Offset now", 64, 402)
        canvas.text(offset_text(self.preferences.settings.offset), 64, 428, 20, face="Bold")
        buttons = [command for command in self.commands() if command.action != Menu.SWITCH]
        for row, command in enumerate(buttons):
            box = (64, 588 - 54 * row, 320, 44)
            lit = command.action == Menu.CONFIRM
            widgets.button(canvas, box, command.label, command.run, lit, command.action)

    def _draw_count(self, canvas: Canvas) -> None:
        canvas.digits(str(TAPS_NEEDED - len(self.taps_ms)), _PAD_MIDDLE, 270, 120, theme.WHITE, "center")
        canvas.text("TAPS TO GO", _PAD_MIDDLE, 350, 15, theme.MUTED, "Bold", "center")
        for tap in range(TAPS_NEEDED):
            x = _PAD_MIDDLE + 40 * (tap - (TAPS_NEEDED - 1) / 2)
            canvas.dot(x, 410, 11, theme.CYAN if tap < len(self.taps_ms) else theme.HOVER)
        advice = "On each click, tap Space, a letter, or the mouse button here."
        canvas.text(advice, _PAD_MIDDLE, 474, 20, align="center")

    def _draw_estimate(self, canvas: Canvas, estimate: Estimate) -> None:
        if (proposal_ms := self.proposal_ms) is None:
            widgets.caption(canvas, "No offset yet", 460, 118)
            canvas.text("Too scattered to trust", 460, 166, 44, theme.ORANGE, "BoldItalic")
            advice = "Start over, and listen to a few clicks before you join in."
        else:
            widgets.caption(canvas, "Proposed offset", 460, 118)
            width = canvas.text(offset_text(proposal_ms), 460, 166, 60, theme.GOLD, "BoldItalic")
            canvas.text(f"± {max(1, round(estimate.margin_ms))} ms", 480 + width, 178, 22, theme.MUTED)
            advice = "Keep tapping to make it more exact."
            if proposal_ms != round(estimate.latency_ms):
                advice = f"Your taps say {offset_text(round(estimate.latency_ms))}, past the offset's limit."
        canvas.text(advice, 460, 220, 18, theme.MUTED)
        canvas.text(f"{estimate.steady_taps} taps counted", 1204, 150, 18, theme.CYAN, "Bold", "right")
        if strays := estimate.strays.count(True):
            canvas.text(f"× {strays} ignored", 1204, 178, 18, theme.PINK, "Bold", "right")
        draw_taps(canvas, (460, 256, 744, 378), estimate)
