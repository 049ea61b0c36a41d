"""Typing through IBus, the usual input method on Linux.

The SDL in pygame-ce is built without IBus, yet turns X's own input method off when XMODIFIERS names IBus.
So we pass keys to IBus ourselves, through its D-Bus portal, and only while a text field has focus.
"""

from collections import deque
from typing import Any

import pygame
from jeepney import DBusAddress, DBusErrorResponse, HeaderFields, MatchRule, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from take0.keys import KEY_NAMES

_PORTAL = "org.freedesktop.portal.IBus"
_CONTEXT = "org.freedesktop.IBus.InputContext"
_PREEDIT_AND_FOCUS = 1 | 8  # the capabilities that we have
_PATIENCE_S = 0.5

# IBus wants both of a key's numbers: Linux's for its place, and X's for its symbol.
_ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
_CODES = {place: first + index for first, row in _ROWS.items() for index, place in enumerate(row)}
_SPECIAL_KEYS = {
    pygame.KSCAN_ESCAPE: (1, 0xFF1B),
    pygame.KSCAN_BACKSPACE: (14, 0xFF08),
    pygame.KSCAN_TAB: (15, 0xFF09),
    pygame.KSCAN_RETURN: (28, 0xFF0D),
    pygame.KSCAN_SPACE: (57, 0x20),
    pygame.KSCAN_F9: (67, 0xFFC6),
    pygame.KSCAN_RALT: (100, 0xFFEA),
    pygame.KSCAN_UP: (103, 0xFF52),
    pygame.KSCAN_PAGEUP: (104, 0xFF55),
    pygame.KSCAN_LEFT: (105, 0xFF51),
    pygame.KSCAN_RIGHT: (106, 0xFF53),
    pygame.KSCAN_DOWN: (108, 0xFF54),
    pygame.KSCAN_PAGEDOWN: (109, 0xFF56),
    pygame.KSCAN_DELETE: (111, 0xFFFF),
    pygame.KSCAN_LANG1: (122, 0xFF31),  # Hangul
    pygame.KSCAN_LANG2: (123, 0xFF34),  # Hanja
}
_MODIFIERS = {pygame.KMOD_SHIFT: 1, pygame.KMOD_CAPS: 2, pygame.KMOD_CTRL: 4, pygame.KMOD_ALT: 8}


class IBus:
    """One input context. If IBus is absent or stops answering, every key is left to SDL."""

    def __init__(self) -> None:
        self._bus: Any = None
        self._context: Any = None
        self._signals: deque[Any] = deque()

    def focus(self, focused: bool) -> None:
        """Say whether a text field has focus."""
        if focused and self._bus is None:
            self._connect()
        self._call("FocusIn" if focused else "FocusOut")
        if not focused:
            self.typed()  # what was half composed has no field to go to

    def place(self, field_px: pygame.Rect) -> None:
        """Say where the text field is in the window, so that choices are shown beside it."""
        if self._bus is not None:
            self._call("SetCursorLocation", "iiii", *field_px.move(pygame.display.get_window_position()))

    def takes(self, press: pygame.Event) -> bool:
        """Offer a KEYDOWN, and return whether the input method used it."""
        if self._bus is None:
            return False
        code, symbol = _SPECIAL_KEYS.get(press.scancode, (0, 0))
        if (place := KEY_NAMES.get(press.scancode)) in _CODES:
            code = _CODES[place]
            symbol = ord(press.unicode) if " " < press.unicode < "~" else press.key
        state = sum(bit for modifier, bit in _MODIFIERS.items() if press.mod & modifier)
        if not code or self._call("ProcessKeyEvent", "uuu", symbol, code, state) != (True,):
            return False
        # Some engines claim every key, and send back those that they have no use for.
        return "ForwardKeyEvent" not in map(_name_of, self._signals)

    def typed(self) -> list[tuple[str, bool]]:
        """The text that has come since the last call, each piece with whether it is still being composed."""
        if self._bus is None:
            return []
        try:
            while True:
                self._bus.recv_messages(timeout=0)
        except TimeoutError:
            pass  # all has been read
        except OSError:
            self._bus = None
        pieces = []
        while self._signals:
            signal = self._signals.popleft()
            match _name_of(signal), signal.body:
                case "CommitText", [(_, (_, _, text, _))]:
                    pieces.append((text, False))
                case "UpdatePreeditText", [(_, (_, _, text, _)), _, visible]:
                    pieces.append((text if visible else "", True))
                case "HidePreeditText", _:
                    pieces.append(("", True))
        return pieces

    def _connect(self) -> None:
        try:
            self._bus = open_dbus_connection(auth_timeout=_PATIENCE_S)
        except (OSError, KeyError, ValueError, RuntimeError):  # there is no session bus
            return
        self._bus.filter(MatchRule(type="signal", interface=_CONTEXT), queue=self._signals)
        self._context = DBusAddress("/org/freedesktop/IBus", _PORTAL, "org.freedesktop.IBus.Portal")
        if reply := self._call("CreateInputContext", "s", "Take 0"):
            self._context = DBusAddress(reply[0], _PORTAL, _CONTEXT)
            self._call("SetCapabilities", "u", _PREEDIT_AND_FOCUS)

    def _call(self, method: str, signature: str | None = None, *values: object) -> Any:
        """Call a method and return its reply. A failure ends the connection, until a field next gets focus."""
        if self._bus is None:
            return None
        call = new_method_call(self._context, method, signature, values)
        try:
            return unwrap_msg(self._bus.send_and_get_reply(call, timeout=_PATIENCE_S))
        except (OSError, DBusErrorResponse):
            self._bus.close()
            self._bus = None
            return None


def _name_of(signal: Any) -> str:
    return str(signal.header.fields[HeaderFields.member])
