import atexit
import os
import socket
import subprocess
import sys
import threading
from unittest import mock

import pygame
import pytest

from take0.audio import output
from take0.audio.output import Output


def test_closing_gives_up_on_a_stalled_device(monkeypatch):
    answered, closed, not_at_exit = threading.Event(), threading.Event(), []
    monkeypatch.setattr(pygame.mixer, "quit", lambda: answered.wait(5))
    monkeypatch.setattr(output, "set_post_mix", lambda _: closed.set())
    monkeypatch.setattr(output, "_MAY_HANG", True)
    monkeypatch.setattr(output, "_CLOSE_PATIENCE_S", 0)
    monkeypatch.setattr(atexit, "unregister", not_at_exit.append)
    Output(1024).close()
    assert not closed.is_set()
    assert not_at_exit == [pygame.quit]
    answered.set()
    assert closed.wait(5)


@pytest.mark.skipif(sys.platform != "linux", reason="only there is the device opened in the background")
def test_a_sound_server_that_never_answers_leaves_other_threads_running(tmp_path):
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(tmp_path / "s"))
        server.listen()
        script = (
            "import os, time; from take0.audio.output import Output; o = Output(1024); o.reopen();"
            "time.sleep(0.3); print(o.reopening, o.problem, flush=True); os._exit(0)"
        )
        server_is = {
            "SDL_AUDIODRIVER": "pulseaudio",
            "PULSE_SERVER": f"unix:{tmp_path}/s",
            "HOME": str(tmp_path),
        }
        env = os.environ | server_is | {"XDG_CONFIG_HOME": str(tmp_path)}
        said = subprocess.check_output([sys.executable, "-c", script], env=env, text=True, timeout=20)
    if "not available" in said or "Failed loading" in said:
        pytest.skip("the PulseAudio library isn't installed")
    assert said.endswith("True it hasn't answered yet\n")


class Bench:
    """An open output whose device asks for `frames` at a time, on the test's clock."""

    def __init__(self, monkeypatch, frames):
        monkeypatch.setattr(output, "sdl", mock.Mock())
        monkeypatch.setattr(output, "set_post_mix", lambda hook: setattr(self, "_hook", hook))
        self.now_s, self._frames = 0.0, frames
        self.output = Output(4096, now=lambda: self.now_s)
        self.output.open()

    def run(self, buffers, asks=True):
        for _ in range(buffers):
            if asks:
                self._hook(None, memoryview(bytearray(8 * self._frames)))
            self.now_s += self._frames / 44100
            self.output.watch()


def test_the_latency_is_that_of_the_buffer_that_the_device_uses(monkeypatch):
    bench = Bench(monkeypatch, 441)
    bench.run(100)
    assert bench.output.heard_s(bench.now_s) == pytest.approx(1 - 0.005 - 0.010)


def test_a_device_that_stops_asking_is_noticed(monkeypatch):
    bench = Bench(monkeypatch, 441)
    bench.run(100)
    bench.run(25, asks=False)
    assert bench.output.working
    bench.run(10, asks=False)
    assert not bench.output.working


def test_a_stall_of_the_program_is_not_the_devices_and_its_clock_is_right_at_once(monkeypatch):
    bench = Bench(monkeypatch, 441)
    bench.run(100)
    bench.now_s += 0.6
    bench.output.watch()
    assert bench.output.working
    bench.run(1)
    assert bench.output.heard_s(bench.now_s) == pytest.approx(1.01 - 0.015)
