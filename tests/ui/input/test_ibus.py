from collections import deque

import pygame
import pytest

jeepney = pytest.importorskip("jeepney")

from take0.ui.input import ibus  # noqa: E402
from tests.windowed import Driver  # noqa: E402

CONTEXT = jeepney.DBusAddress("/context", interface="org.freedesktop.IBus.InputContext")
KEY_G, KEY_K, KEY_SPACE = 34, 37, 57  # Linux's numbers


class HangulBus:
    """Answers as ibus-hangul does for G and K, which make 하, and for the space that ends the syllable."""

    def __init__(self):
        self.calls, self.signals = [], deque()

    def filter(self, rule, queue):
        self.signals = queue

    def recv_messages(self, timeout):
        raise TimeoutError

    def send_and_get_reply(self, call, timeout):
        method = call.header.fields[jeepney.HeaderFields.member]
        self.calls.append(method)
        body = ("/context",)
        if method == "ProcessKeyEvent":
            composed = {KEY_G: "ㅎ", KEY_K: "하"}.get(call.body[1], "")
            self.emit("UpdatePreeditText", composed, 0, bool(composed))
            if call.body[1] == KEY_SPACE:
                self.emit("CommitText", "하")
                self.signals.append(jeepney.new_signal(CONTEXT, "ForwardKeyEvent", "uuu", call.body))
            body = (True,)
        return jeepney.new_method_return(call, "v", body)

    def emit(self, name, text, *rest):
        body = (("(sa{sv}sv)", ("IBusText", {}, text, None)), *rest)
        self.signals.append(jeepney.new_signal(CONTEXT, name, "v", body))


def test_search_gets_what_ibus_composes_and_not_the_letters(home, monkeypatch):
    bus = HangulBus()
    monkeypatch.setenv("XMODIFIERS", "@im=ibus")
    monkeypatch.setattr(ibus, "open_dbus_connection", lambda auth_timeout: bus)
    driver = Driver(home)
    select = driver.program.select_screen()
    driver.app.push(select)
    driver.wait()
    shown = []
    for text, scancode in (("g", pygame.KSCAN_G), ("k", pygame.KSCAN_K), (" ", pygame.KSCAN_SPACE)):
        driver.post(pygame.KEYDOWN, key=ord(text), scancode=scancode, mod=0, unicode=text)
        driver.type(text)
        shown.append(select.search.shown)
    assert shown == ["ㅎ", "하", "하 "]
    driver.app.push(driver.program.rewards_screen())
    driver.wait()
    driver.press("g")
    assert bus.calls[-1] == "FocusOut"
    driver.app.quit()
    driver.program.close()
