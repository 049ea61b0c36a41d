"""What both steps of calibration share: a metronome on the clock and sound path of play."""

import math

from take0.audio.clicks import click
from take0.audio.song import Samples
from take0.live.sound import Sound
from take0.screens.lanes import LaneSetup
from take0.screens.settings.calibration.estimate import BEAT_MS
from take0.store.settings.preferences import Preferences
from take0.ui.app import App
from take0.ui.render.canvas import contains
from take0.ui.screen import Screen

NO_SOUND = "There is no sound"
NO_SOUND_ADVICE = "Calibration needs to be heard. Connect a sound device, and the metronome starts by itself."


class MetronomeScreen(Screen):
    """A screen that clicks on each multiple of BEAT_MS, from 0 on, for as long as the device works."""

    def __init__(self, app: App, sound: Sound, preferences: Preferences, lanes: LaneSetup) -> None:
        self.app = app
        self.sound = sound
        self.preferences = preferences
        self.lanes = lanes
        self.transport = sound.transport(None)
        self.transport.clicks = self._clicks_between
        self._click = click(accent=False)  # an accent would pull its tap early
        self._hovered: list[bool] = []

    @property
    def realtime(self) -> bool:
        return self.transport.playing

    @property
    def has_sound(self) -> bool:
        """Whether the metronome can be heard. It stays true while another screen covers this one."""
        return self.sound.output.working

    def on_sound_lost(self) -> None:
        pass

    def enter(self) -> None:
        if self.has_sound:
            self.transport.play(-BEAT_MS)

    def leave(self) -> None:
        self.transport.stop()

    def on_stall(self) -> None:
        self.transport.stop()  # it starts again after a beat of rest, so no tap from the stall counts

    def update(self, wall_s: float) -> None:
        if self.transport.interrupted:
            self.transport.stop()
            self.on_sound_lost()
            self.app.redraw()
        elif not self.transport.playing:
            self.sound.output.recover()
            if self.has_sound:
                self.transport.play(-BEAT_MS)
                self.app.redraw()
        canvas = self.app.canvas  # the loop doesn't redraw a realtime screen for the pointer
        if (hovered := [contains(spot.box, canvas.pointer) for spot in canvas.hotspots]) != self._hovered:
            self._hovered = hovered
            self.app.redraw()

    def _clicks_between(self, from_ms: float, to_ms: float) -> list[tuple[float, Samples]]:
        beats = range(max(0, math.ceil(from_ms / BEAT_MS)), math.ceil(to_ms / BEAT_MS))
        return [(beat * BEAT_MS, self._click) for beat in beats]
