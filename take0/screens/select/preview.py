"""The chosen song, heard in song select once the player rests on it."""

from collections.abc import Iterator
from pathlib import Path

from take0.audio.playback import Playback
from take0.audio.preview import preview_blocks
from take0.audio.song import Samples, Song
from take0.chart import load
from take0.chart.entries import ChartEntry
from take0.live.keysounds import open_mix
from take0.live.sound import Sound
from take0.store.library.locate import Locator
from take0.store.paths import Paths
from take0.ui.app import App

_AFTER_S = 0.25
_LOUDNESS = 0.8  # of the music volume


class Preview:
    def __init__(self, app: App, sound: Sound, paths: Paths) -> None:
        self.app = app
        self.sound = sound
        self.paths = paths
        self._playback: Playback | None = None
        self._path: Path | None = None  # stands for the music that is followed
        self._due_s: float | None = None

    def follow(self, chart: ChartEntry | None, song_path: Path | None, wall_s: float) -> None:
        """Play the chart's music. The charts of a keysounded song share it, as others share a file."""
        path = song_path
        if chart and chart.keysounded:
            path = (chart.source or chart.path).parent / chart.audio_key
        self.sound.output.recover()
        if path != self._path or (self._playback and self._playback.interrupted):
            self.stop()
            self._path, self._due_s = path, wall_s + _AFTER_S
        elif (
            chart and path and self._due_s is not None and wall_s >= self._due_s and self.sound.output.working
        ):
            blocks = self._blocks(chart, song_path)
            self._playback = Playback(self.sound.output, blocks, _LOUDNESS * self.sound.music_volume)
            self._due_s = None
        elif self._playback and self._playback.error:
            self.app.warn(self._playback.error.brief)
            self._playback.error = None

    def _blocks(self, entry: ChartEntry, song_path: Path | None) -> Iterator[Samples]:
        """Files are opened on first use, which is on the playback's thread."""
        cache = self.paths.cache
        song = Song.open(song_path, cache) if song_path else None
        if song and not entry.keysounded:
            yield from preview_blocks(lambda: song, entry.preview_ms)
            return
        chart = load(entry.path)
        if chart.info.preview_file and (own := Locator().sound(entry.path, chart.info.preview_file)):
            yield from preview_blocks(lambda: Song.open(own, cache), 0)
        else:
            yield from preview_blocks(lambda: open_mix(chart, entry.path, cache, song), entry.preview_ms)

    def stop(self) -> None:
        if self._playback:
            self._playback.stop()
        self._playback = self._path = None
