"""The song playing under a metronome, and the tempo that is being fitted to it."""

from collections.abc import Iterator

from take0.audio.song import Samples, Song
from take0.chart.grid import Grid, Tempo
from take0.chart.model import MAX_TIME_MS
from take0.charting.tempo_map import recounted, shifted
from take0.editing.tempo_taps import LAPSE_MS, tapped_tempo, with_tap
from take0.editing.tempo_text import MAX_BPM, MIN_BPM
from take0.live.sound import Sound
from take0.screens.make.ticks import beat_and_bar_clicks
from take0.ui.app import App

_SILENT_MS = 60_000  # of metronome, when there is no song
_ENDING_MS = 25_000  # far enough back to be ahead of a fade-out
_MAX_BEATS_PER_BAR = 16


class Tuner:
    """Plays the song and holds its tempo map. `source` says where the map came from, as in `Setup`.

    Changes apply to the whole map, or only to `part`: the one tempo of it that a `PointTuner` is on.
    """

    def __init__(
        self,
        app: App,
        sound: Sound,
        song: Song | None,
        grid: Grid,
        source: str,
        start_ms: float,
    ) -> None:
        self.app = app
        self.sound = sound
        self.grid = grid
        self.part: Tempo | None = None
        self.source = source
        self.length_ms = song.length_ms if song else start_ms + _SILENT_MS
        self.time_ms = max(0.0, min(start_ms, self.length_ms))
        self.metronome = True
        self.paused = False
        self.taps_ms: list[float] = []
        self.taps_fit = False
        self.transport = sound.transport(song)
        self.transport.clicks = self._clicks
        self._before_taps = self.tempo
        self._beat, self._bar = beat_and_bar_clicks(sound)

    @property
    def tempo(self) -> Tempo:
        """The tempo that is being tuned, or else the one that is playing."""
        return self.part or self.grid.tempo_at(self.time_ms)

    @property
    def first_beat_ms(self) -> float:
        return (self.part or self.grid.tempos[0]).time_ms

    @property
    def start_name(self) -> str:
        """What `first_beat_ms` is called on the screen."""
        return "First beat"

    @property
    def _moves_together(self) -> bool:
        return not self.part and len(self.grid.tempos) > 1

    def set_grid(self, grid: Grid, source: str = "set") -> None:
        """Replace the whole map, which is then tuned as a whole."""
        self.grid, self.source, self.part = grid, source, None
        self.taps_ms = []

    def set_bpm(self, bpm: float) -> None:
        """Set a steady BPM. One out of range is ignored, so that halving always undoes doubling."""
        if MIN_BPM <= bpm <= MAX_BPM:
            self._set_tempo((self.part or self.grid.tempos[0])._replace(bpm=round(bpm, 6)))

    def step_bpm(self, step: float) -> None:
        bpm = round(self.tempo.bpm + step, 6)
        if not self._moves_together:
            self.set_bpm(bpm)
        elif MIN_BPM <= bpm <= MAX_BPM:
            self.set_grid(self.grid.with_tempo(self.tempo._replace(bpm=bpm)))

    def scale_bpm(self, factor: float) -> None:
        if not self._moves_together:
            self.set_bpm(self.tempo.bpm * factor)
        elif all(MIN_BPM <= tempo.bpm * factor <= MAX_BPM for tempo in self.grid.tempos):
            self.set_grid(recounted(self.grid, factor))

    def set_first_beat(self, time_ms: float) -> None:
        if abs(time_ms) > MAX_TIME_MS:
            return
        if self._moves_together:
            self.set_grid(shifted(self.grid, time_ms - self.first_beat_ms))
        else:
            self._set_tempo(self.tempo._replace(time_ms=round(time_ms, 3)))

    def nudge(self, step_ms: float) -> None:
        self.set_first_beat(self.first_beat_ms + step_ms)

    def move_downbeat(self, beats: int) -> None:
        """Move the first beat by whole beats. It wraps round by a bar rather than leave the song."""
        if self._moves_together:
            self.set_grid(recounted(self.grid, later_beats=beats))
            return
        tempo = self.tempo
        time_ms = tempo.time_ms + beats * tempo.beat_ms
        self.set_first_beat(time_ms if time_ms >= 0 else time_ms % (tempo.beats_per_bar * tempo.beat_ms))

    def step_bar(self, step: int) -> None:
        beats = max(1, min(_MAX_BEATS_PER_BAR, self.tempo.beats_per_bar + step))
        if self._moves_together:
            self.set_grid(recounted(self.grid, beats_per_bar=beats))
        else:
            self._set_tempo(self.tempo._replace(beats_per_bar=beats))

    def tap(self, wall_s: float) -> None:
        """Fit the tempo to one more tap. A tap on a paused song starts it."""
        if self.paused:
            self.toggle_pause()
            return
        self.taps_ms = with_tap(self.taps_ms, self.transport.time_ms(wall_s))
        if len(self.taps_ms) == 1:
            self._before_taps = self.part or self.grid.tempos[0]
        tempo = tapped_tempo(self.taps_ms, self._before_taps)
        self.taps_fit = tempo is not None
        if tempo:
            self._put(tempo, "tapped")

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

    def stop(self) -> None:
        """Unless it is paused, the next `update` plays on from here."""
        self.seek(self.time_ms)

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

    def _set_tempo(self, tempo: Tempo) -> None:
        self._put(tempo, "set")
        self.taps_ms = []

    def _put(self, tempo: Tempo, source: str) -> None:
        """Put `tempo` in place of the whole map."""
        self.grid, self.source = Grid((tempo,)), source

    def _clicks(self, from_ms: float, to_ms: float) -> Iterator[tuple[float, Samples]]:
        if self.metronome and not self.taps_ms:  # the old beat would pull the taps toward it
            for line in self.grid.lines(from_ms, to_ms):
                yield line.time_ms, self._bar if line.on_bar else self._beat
