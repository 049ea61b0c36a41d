"""What a sound device would get from a transport, without a device. The sync benchmark uses it too."""

import time

import numpy as np
import soundfile

from take0.audio.song import SAMPLE_RATE, frames_in
from tests.builders import write_clicks

FORMATS = {
    "cbr.mp3": {"bitrate_mode": "CONSTANT", "compression_level": 0.5},
    "vbr.mp3": {"bitrate_mode": "VARIABLE", "compression_level": 0.2},
    "headless.mp3": {"bitrate_mode": "VARIABLE"},
    "clicks.ogg": {},
}
CLICK_LEVEL = 0.3


class Device:
    """An `Output` whose wall time is the seconds of audio that it has taken."""

    working, session, feed, frame = True, 0, None, 0

    def now(self):
        return self.frame / SAMPLE_RATE

    def heard_s(self, wall_s):
        return wall_s

    def take(self, real_ms):
        """Waits for the decoder, where a real device would be late."""
        chunks, end = [], self.frame + frames_in(real_ms)
        self.feed._stopped.wait = lambda _: time.sleep(0)  # the decoder's rests would pace this
        while self.frame < end:
            if chunk := self.feed.take(self.frame, min(1024, end - self.frame)):
                chunks.append(chunk)
                self.frame += len(chunk) // 8
            else:
                assert self.feed.error is None
                time.sleep(0)  # hands the GIL to the decoder
        return np.frombuffer(b"".join(chunks), np.float32).reshape(-1, 2)


def starts(levels, apart):
    loud = np.flatnonzero(levels > CLICK_LEVEL)
    return loud[np.diff(loud, prepend=-np.inf) > apart]


def heard_clicks_ms(transport, from_ms, song_ms):
    """What the clock reads as each click sounds. An echo 3 ms after a click counts as another."""
    transport.play(from_ms)
    first_s = transport.output.now()
    levels = np.abs(transport.output.take(song_ms / transport.rate)[:, 0])
    times_ms = [transport.time_ms(first_s + frame / SAMPLE_RATE) for frame in starts(levels, frames_in(3))]
    transport.stop()
    return times_ms


def drawn_clicks_ms(waveform, from_ms, song_ms):
    return list(from_ms + starts(waveform.levels(from_ms, from_ms + song_ms, song_ms * 4)[:, 0], 12) / 4)


def write_format(folder, name, clicks_ms, length_ms):
    path = write_clicks(folder / name, clicks_ms, length_ms, **FORMATS[name])
    if name == "headless.mp3":
        data = path.read_bytes()
        path.write_bytes(data[data.index(data[:2], 150) :])
    return path


def add_backing(path):
    """A chord and noise under a WAV's clicks, so that they don't rise out of silence."""
    noise = np.random.default_rng(0)
    with soundfile.SoundFile(path, "r+") as file:
        for first in range(0, file.frames, SAMPLE_RATE):
            file.seek(first)
            block = file.read(SAMPLE_RATE)
            time_s = (first + np.arange(len(block)))[:, None] / SAMPLE_RATE
            chord = sum(0.04 * np.sin(2 * np.pi * hz * time_s) for hz in (55, 220, 277.2, 329.6))
            file.seek(first)
            file.write(block + chord + noise.uniform(-0.02, 0.02, block.shape))
    return path
