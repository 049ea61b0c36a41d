import atexit
import os
import socket
import subprocess
import sys
import threading

import pygame
import pytest

from take0.audio import output
from take0.audio.output import Output


def test_closing_gives_up_on_a_stalled_device(monkeypatch):
    answered, closed, not_at_exit = threading.Event(), threading.Event(), []
    monkeypatch.setattr(pygame.mixer, "quit", lambda: answered.wait(5))
    monkeypatch.setattr(output, "set_post_mix", lambda _: closed.set())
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
