"""Song time: a song played from any point, with the player's offset applied."""

from collections.abc import Iterable

from take0.audio.output import Output
from take0.audio.playback import Playback
from take0.audio.song import Samples, Song
from take0.files.errors import Take0Error


class Transport:
    """The one place where offsets meet the clock. Without a song it keeps time in silence."""

    def __init__(self, output: Output, song: Song | None) -> None:
        self.output = output
        self.song = song
        self.volume = 1.0
        self.offset_ms = 0
        self._playback: Playback | None = None
        self._position_ms = 0.0  # in the audio: where play began, or where it stopped

    @property
    def playing(self) -> bool:
        return self._playback is not None

    @property
    def interrupted(self) -> bool:
        return self._playback is not None and self._playback.interrupted

    def take_error(self) -> Take0Error | None:
        """Why the song fell silent, once."""
        if self._playback is None:
            return None
        error, self._playback.error = self._playback.error, None
        return error

    def play(self, from_ms: float) -> None:
        self.stop()
        self._position_ms = from_ms + self.offset_ms
        self._playback = Playback(self.output, self._blocks(self._position_ms), self.volume)

    def stop(self) -> None:
        if self._playback is not None:
            self._position_ms += self._playback.elapsed_ms(self.output.now())
            self._playback.stop()
            self._playback = None

    def time_ms(self, wall_s: float) -> float:
        elapsed_ms = self._playback.elapsed_ms(wall_s) if self._playback else 0.0
        return self._position_ms + elapsed_ms - self.offset_ms

    def _blocks(self, start_ms: float) -> Iterable[Samples]:
        return self.song.blocks(start_ms) if self.song else ()
