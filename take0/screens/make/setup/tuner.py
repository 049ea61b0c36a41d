"""The song playing under a metronome, and the tempo that is being fitted to it."""

from collections.abc import Iterator

from take0.audio.song import Samples, Song
from take0.chart.grid import Grid, Tempo
from take0.chart.model import MAX_TIME_MS
from take0.editing.tempo_taps import LAPSE_MS, tapped_tempo, with_tap
from take0.editing.tempo_text import MAX_BPM, MIN_BPM
from take0.live.sound import Sound
from take0.screens.make.ticks import beat_and_bar_clicks
from take0.ui.app import App

_SILENT_MS = 60_000  # of metronome, when there is no song
_ENDING_MS = 25_000  # far enough back to be ahead of a fade-out
_MAX_BEATS_PER_BAR = 16


class Tuner:
    """Plays the song and holds the tempo. `source` says where the tempo came from, as in `Setup`."""

    def __init__(
        self, app: App, sound: Sound, song: Song | None, tempo: Tempo, source: str, start_ms: float
    ) -> None:
        self.app = app
        self.sound = sound
        self.tempo = tempo
        self.source = source
        self.length_ms = song.length_ms if song else start_ms + _SILENT_MS
        self.time_ms = max(0.0, min(start_ms, self.length_ms))
        self.metronome = True
        self.paused = False
        self.taps_ms: list[float] = []
        self.taps_fit = False
        self.transport = sound.transport(song)
        self.transport.clicks = self._clicks
        self._before_taps = tempo
        self._beat, self._bar = beat_and_bar_clicks(sound)

    @property
    def grid(self) -> Grid:
        return Grid((self.tempo,))

    def set_tempo(self, tempo: Tempo, source: str = "set") -> None:
        self.tempo, self.source = tempo, source
        self.taps_ms = []

    def set_bpm(self, bpm: float) -> None:
        """Set the BPM. One out of range is ignored, so that halving always undoes doubling."""
        if MIN_BPM <= bpm <= MAX_BPM:
            self.set_tempo(self.tempo._replace(bpm=round(bpm, 6)))

    def step_bpm(self, step: float) -> None:
        self.set_bpm(self.tempo.bpm + step)

    def scale_bpm(self, factor: float) -> None:
        self.set_bpm(self.tempo.bpm * factor)

    def set_first_beat(self, time_ms: float) -> None:
        if abs(time_ms) <= MAX_TIME_MS:
            self.set_tempo(self.tempo._replace(time_ms=round(time_ms, 3)))

    def nudge(self, step_ms: float) -> None:
        self.set_first_beat(self.tempo.time_ms + step_ms)

    def move_downbeat(self, beats: int) -> None:
        """Move the first beat by whole beats. It wraps round by a bar rather than leave the song."""
        tempo = self.tempo
        time_ms = tempo.time_ms + beats * tempo.beat_ms
        self.set_first_beat(time_ms if time_ms >= 0 else time_ms % (tempo.beats_per_bar * tempo.beat_ms))

    def step_bar(self, step: int) -> None:
        beats = max(1, min(_MAX_BEATS_PER_BAR, self.tempo.beats_per_bar + step))
        self.set_tempo(self.tempo._replace(beats_per_bar=beats))

    def tap(self, wall_s: float) -> None:
        """Fit the tempo to one more tap. A tap on a paused song starts it."""
        if self.paused:
            self.toggle_pause()
            return
        self.taps_ms = with_tap(self.taps_ms, self.transport.time_ms(wall_s))
        if len(self.taps_ms) == 1:
            self._before_taps = self.tempo
        tempo = tapped_tempo(self.taps_ms, self._before_taps)
        self.taps_fit = tempo is not None
        if tempo:
            self.tempo, self.source = tempo, "tapped"

    def toggle_metronome(self) -> None:
        self.metronome = not self.metronome

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        self.seek(self.time_ms)

    def seek(self, time_ms: float) -> None:
        """Go to a time. The sound starts at the next `update`, so a drag doesn't restart it at every pixel."""
        self.transport.stop()
        self.time_ms = max(0.0, min(time_ms, self.length_ms))
        self.taps_ms = []

    def skip(self, step_ms: float) -> None:
        self.seek(self.time_ms + step_ms)

    def seek_ending(self) -> None:
        self.seek(max(self.length_ms - _ENDING_MS, self.length_ms * 0.75))

    def update(self, wall_s: float) -> None:
        transport = self.transport
        if transport.interrupted:
            self.sound.output.reopen()
            self.app.warn("The sound device stopped, and is being reopened.")
            self.toggle_pause()
        elif transport.playing:
            if error := transport.take_error():
                self.app.warn(error.brief)
            self.time_ms = max(self.time_ms, transport.time_ms(wall_s))
            if self.time_ms >= self.length_ms:
                self.seek(0)
            elif self.taps_ms and self.time_ms - self.taps_ms[-1] > LAPSE_MS:
                self.taps_ms = []
        elif self.paused:
            self.sound.output.recover()
        else:
            transport.play(self.time_ms)

    def _clicks(self, from_ms: float, to_ms: float) -> Iterator[tuple[float, Samples]]:
        if self.metronome and not self.taps_ms:  # the old beat would pull the taps toward it
            for line in self.grid.lines(from_ms, to_ms):
                yield line.time_ms, self._bar if line.on_bar else self._beat
