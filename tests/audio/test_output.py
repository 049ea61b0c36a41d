import atexit
import threading

import pygame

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
