"""The chosen song playing on the shelf, and the beats that are being fitted to it."""

from collections.abc import Iterator
from functools import partial

from take0.audio.clicks import click
from take0.audio.song import Samples
from take0.audio.transport import Transport
from take0.chart.grid import Grid, Tempo
from take0.charting.tempo_map import recounted, shifted
from take0.crypt.pulse import FASTEST_BPM, HOUSE_BPM, SLOWEST_BPM, Pulse, playable_bpm
from take0.editing.tempo_taps import LAPSE_MS, tapped_tempo, with_tap
from take0.files.errors import Take0Error
from take0.live.sound import Sound
from take0.screens.crypt.shelf.pressing import Press, Pressing
from take0.screens.crypt.shelf.sleeves import Side
from take0.ui.app import App
from take0.ui.widgets.jobs import Job

_AFTER_S = 0.2  # of rest on a song, before it is opened
_CLICKS_FOR_S = 8.0  # after a change, so that it can be judged by ear
_KEEP_AFTER_S = 1.0  # so that a held key writes once
_LEAST_CLICK_VOLUME = 0.2


class Turntable:
    """Once `side` has been opened, there is a `pressing`. If it has a `problem`, that is the house tune's."""

    def __init__(self, app: App, sound: Sound, press: Press) -> None:
        self.app = app
        self.sound = sound
        self.press = press
        self.side: Side | None = None
        self.pressing: Pressing | None = None
        self.problem: Take0Error | None = None
        self.job: Job[Pressing] | None = None
        self.transport: Transport | None = None
        self.taps_ms: list[float] = []
        self.nudged_ms = 0
        self.time_ms = 0.0  # as it is drawn
        self._due_s: float | None = None
        self._keep_at_s: float | None = None
        self._clicks_until_s = 0.0
        self._click_sounds = {bar: sound.as_effect(click(bar), _LEAST_CLICK_VOLUME) for bar in (False, True)}

    @property
    def grid(self) -> Grid | None:
        return self.pressing.grid if self.pressing else None

    @property
    def can_tap(self) -> bool:
        return bool(self.pressing and self.pressing.key)

    @property
    def pulse(self) -> Pulse | None:
        """The beats that are being heard, at the tempo at which the crypt would play them."""
        return _pulse_at(self.grid, self.time_ms) if self.grid else None

    def put_on(self, side: Side | None) -> None:
        if side != self.side:
            self.take_off()
            self.side, self._due_s = side, self.app.now() + _AFTER_S

    def take_off(self) -> None:
        self.keep()
        self.stop()
        if self.job:
            self.job.cancel()
        self.side = self.pressing = self.problem = self.job = None
        self.nudged_ms, self.time_ms, self._clicks_until_s = 0, 0.0, 0.0

    def stop(self) -> None:
        """The next `update` plays on from here."""
        if self.transport:
            self.transport.stop()
        self.transport, self.taps_ms = None, []

    def keep(self) -> None:
        """Store a tempo that has been changed."""
        if self._keep_at_s is not None and self.pressing:
            self.press.remember(self.pressing.record())
        self._keep_at_s = None

    def forget(self) -> None:
        """Go back to the tempo that was found."""
        if self.pressing and (key := self.pressing.key):
            self.take_off()
            self.press.profile.crypt_tempos[key] = None

    def update(self, wall_s: float) -> None:
        self.sound.output.recover()
        if self.side and self._due_s is not None and wall_s >= self._due_s:
            self.job, self._due_s = Job(partial(self.press.pressed, self.side)), None
        if self.job and self.job.done:
            job, self.job = self.job, None
            try:
                self.pressing = job.result()
            except Take0Error as error:
                self._fail(error)
        if self._keep_at_s is not None and wall_s >= self._keep_at_s:
            self.keep()
        if self.pressing:
            self._play(self.pressing, wall_s)

    def tap(self, wall_s: float) -> None:
        if self.can_tap and self.transport:
            self.taps_ms = with_tap(self.taps_ms, self.transport.time_ms(wall_s))
            if tempo := tapped_tempo(self.taps_ms, Tempo(0, HOUSE_BPM)):
                self._set(Grid((tempo,)))

    def step_bpm(self, step: float) -> None:
        """Where the tempo changes, only the stretch that is playing is stepped."""
        if (
            (grid := self._tunable())
            and (pulse := self.pulse)
            and self._allows(bpm := round(pulse.bpm + step, 3))
        ):
            tempo = grid.tempo_at(self.time_ms)
            self._set(grid.with_tempo(tempo._replace(bpm=bpm, beat=tempo.beat * pulse.bpm / tempo.bpm)))

    def scale_bpm(self, factor: float) -> None:
        if (grid := self._tunable()) and (pulse := self.pulse) and self._allows(pulse.bpm * factor):
            self._set(recounted(grid, pulse.bpm * factor / grid.tempo_at(self.time_ms).bpm))

    def nudge(self, step_ms: int) -> None:
        if grid := self._tunable():
            self.nudged_ms += step_ms
            self._set(shifted(grid, step_ms))

    def _fail(self, error: Take0Error) -> None:
        self.keep()
        self.stop()
        self.pressing, self.time_ms = None, 0.0
        if self.problem is None:
            self.problem, self.job = error, Job(lambda _: self.press.house_tune())

    def _tunable(self) -> Grid | None:
        self.taps_ms = []
        return self.grid if self.can_tap else None

    def _allows(self, bpm: float) -> bool:
        if not (is_allowed := SLOWEST_BPM <= bpm <= FASTEST_BPM):
            self.app.warn(f"The crypt plays at {SLOWEST_BPM} to {FASTEST_BPM} BPM, not {bpm:.5g}.")
        return is_allowed

    def _set(self, grid: Grid) -> None:
        assert self.pressing
        self.pressing = self.pressing._replace(grid=grid, source="As you set it")
        self._keep_at_s = self.app.now() + _KEEP_AFTER_S
        self._clicks_until_s = self.app.now() + _CLICKS_FOR_S

    def _play(self, pressing: Pressing, wall_s: float) -> None:
        if self.transport is None:
            self.transport = self.sound.transport(pressing.song)
            self.transport.clicks = self._clicks
            self.transport.play(self.time_ms)
        transport = self.transport
        self.time_ms = transport.time_ms(wall_s) - transport.visual_offset_ms
        if error := transport.take_error():
            self._fail(error)
        elif self.time_ms >= pressing.song.length_ms:
            self.stop()
            self.time_ms = 0.0
        elif transport.interrupted:
            self.stop()
        elif self.taps_ms and transport.time_ms(wall_s) - self.taps_ms[-1] > LAPSE_MS:
            self.taps_ms = []

    def _clicks(self, from_ms: float, to_ms: float) -> Iterator[tuple[float, Samples]]:
        grid = self.grid
        if grid and not self.taps_ms and self.app.now() < self._clicks_until_s:  # clicks would pull the taps
            pulse = _pulse_at(grid, from_ms)
            for line in Grid.steady(pulse.bpm, pulse.time_ms).lines(from_ms, to_ms):
                yield line.time_ms, self._click_sounds[line.on_bar]


def _pulse_at(grid: Grid, time_ms: float) -> Pulse:
    tempo = grid.tempo_at(time_ms)
    return Pulse(0, tempo.time_ms - tempo.beat * tempo.beat_ms, playable_bpm(tempo.bpm))
