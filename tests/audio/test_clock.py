import random
import threading

import numpy as np
import pytest

from take0.audio.clock import DeviceClock
from take0.audio.output import Output
from take0.audio.playback import Playback
from tests.windowed import ClockedOutput

BUFFER_S = 1024 / 44100


def errors_ms(true_wall_s, late_s, count=800):
    clock, errors = DeviceClock(), []
    for index in range(count):
        device_s = index * BUFFER_S
        clock.mark(device_s, true_wall_s(device_s) + late_s())
        errors.append((clock.device_s(true_wall_s(device_s)) - device_s) * 1000)
    return np.array(errors)


def test_late_requests_and_drift_barely_move_the_clock():
    noise = random.Random(1)
    errors = errors_ms(lambda s: 50 + s * 1.0002, lambda: noise.choice([0, 0, 0.001, 0.015]) * noise.random())
    assert np.abs(errors[100:]).max() < 0.5


@pytest.mark.parametrize("gap_s", [0.02, 0.2])
def test_the_clock_follows_an_underrun(gap_s):
    errors = errors_ms(lambda s: s + (gap_s if s > 400 * BUFFER_S else 0), lambda: 0)
    assert np.abs(errors[460:]).max() < 1


def test_audio_decoded_too_late_is_skipped_so_that_sync_holds():
    go_on, done = threading.Event(), threading.Event()

    def blocks():
        ramp = np.repeat(np.arange(14000, dtype=np.float32)[:, None] / 16384, 2, axis=1)
        yield ramp[:9000]
        go_on.wait()
        yield ramp[9000:]
        done.set()

    output = ClockedOutput(lambda: 0.0)
    playback = Playback(output, blocks())
    output.start_feed()
    assert len(playback.take(0, 10000)) == 9000 * 8
    go_on.set()
    done.wait()
    assert np.frombuffer(playback.take(10000, 1), np.float32)[0] == 10000 / 16384


def test_a_real_device_is_fed_and_notices_being_unplugged():
    asked = threading.Event()

    class Feed:
        def take(self, device_frame, frames):
            asked.set()
            return bytes(8 * frames)

    output = Output(512, "a device that is gone")
    output.feed = Feed()
    output.open()
    try:
        assert asked.wait(20)
        assert (output.problem, output.opened_name) == (None, "")
        output.note_unplugged()
        assert not output.working
    finally:
        output.close()
