"""Song time: a song played from any point, with the player's offset applied."""

from collections.abc import Iterable

import numpy as np

from take0.audio.clicks import ClicksBetween, with_clicks
from take0.audio.keysounds.bank import Voice
from take0.audio.keysounds.hits import Hits
from take0.audio.keysounds.mix import Mix
from take0.audio.output import Output
from take0.audio.playback import Playback
from take0.audio.rate import FASTEST_RATE, SLOWEST_RATE, at_rate
from take0.audio.song import Audible, Samples
from take0.files.errors import Take0Error


class Transport:
    """A song's clock, with the player's offset applied. Without a song it keeps time in silence.

    `volume` is the song's alone. `clicks` is asked on the decoding thread, about 0.4 s ahead of the sound.
    `keyed` has the keysounds that wait for `strike`. It, `song`, `rate` and `keeps_pitch` are read at `play`.
    `offset_ms` is real time; every other time is song time.
    """

    def __init__(self, output: Output, song: Audible | None) -> None:
        self.output = output
        self.song = song
        self.volume = 1.0
        self.offset_ms = 0
        self.visual_offset_ms = 0  # for those who draw: the picture is this much later
        self.rate = 1.0
        self.keeps_pitch = True
        self.clicks: ClicksBetween | None = None
        self.keyed: Mix | None = None
        self._hits: Hits | None = None
        self._playback: Playback | None = None
        self._played_rate = 1.0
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
        self._played_rate = rate = min(max(self.rate, SLOWEST_RATE), FASTEST_RATE)
        self._position_ms = from_ms + self.offset_ms * rate
        blocks = self._blocks(self._position_ms, rate)
        if self.keyed is None:
            self._playback = Playback(self.output, blocks)
        else:
            self._hits = hits = Hits(self.keyed, self._position_ms, rate, self.keeps_pitch, self.volume)
            self._playback = Playback(self.output, hits.readying(blocks), overlay=hits.over)

    def strike(self, voice: Voice) -> None:
        """Sound one of `keyed`."""
        if self._hits is not None:
            self._hits.strike(voice)

    def stop(self) -> None:
        if self._playback is not None:
            self._position_ms += self._playback.elapsed_ms(self.output.now()) * self._played_rate
            self._playback.stop()
            self._playback = self._hits = None

    def time_ms(self, wall_s: float) -> float:
        elapsed_ms = self._playback.elapsed_ms(wall_s) if self._playback else 0.0
        return self._position_ms + (elapsed_ms - self.offset_ms) * self._played_rate

    def _blocks(self, start_ms: float, rate: float) -> Iterable[Samples]:
        song = at_rate(self.song, start_ms, rate, self.keeps_pitch) if self.song else ()
        music = (np.multiply(block, self.volume, dtype=np.float32) for block in song)
        return with_clicks(music, start_ms, self._clicks_between, rate)

    def _clicks_between(self, from_ms: float, to_ms: float) -> Iterable[tuple[float, Samples]]:
        clicks = self.clicks
        return clicks(from_ms, to_ms) if clicks else ()
