"""The chosen song, heard in song select once the player rests on it."""

from pathlib import Path

from take0.audio.playback import Playback
from take0.audio.preview import preview_blocks
from take0.live.sound import Sound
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
        self._path: Path | None = None
        self._due_s: float | None = None

    def follow(self, path: Path | None, start_ms: int | None, wall_s: float) -> None:
        self.sound.output.recover()
        if path != self._path or (self._playback and self._playback.interrupted):
            self.stop()
            self._path, self._due_s = path, wall_s + _AFTER_S
        elif path and self._due_s is not None and wall_s >= self._due_s and self.sound.output.working:
            blocks = preview_blocks(path, self.paths.cache, start_ms)
            self._playback = Playback(self.sound.output, blocks, _LOUDNESS * self.sound.music_volume)
            self._due_s = None
        elif self._playback and self._playback.error:
            self.app.warn(self._playback.error.brief)
            self._playback.error = None

    def stop(self) -> None:
        if self._playback:
            self._playback.stop()
        self._playback = self._path = None
