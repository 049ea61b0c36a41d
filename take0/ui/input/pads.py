"""Pads and arcade controllers: SDL's joystick events, turned into keys."""

import ctypes
import sys
from collections.abc import Mapping
from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from take0.pads import DIRECTIONS, LABELS, PREFIX, TURN
from take0.ui.input.axes import STILL_S, Axis
from take0.ui.input.bindings import (
    NUMBERED_PAD_KEYS,
    NUMBERED_PAD_KEYS_IN_A_SONG,
    PAD_KEYS,
    PAD_KEYS_IN_A_SONG,
)
from take0.ui.input.keyboard import Key

MOVES = (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP, pygame.JOYHATMOTION, pygame.JOYAXISMOTION)
PLACE_LABELS = {PREFIX + name: label for name, label in LABELS.items()}

# Our names for those in SDL's mappings. An axis has one for each direction, from - to +.
_BUTTONS = {
    **{name: name for name in ("a", "b", "x", "y", "back", "start")},
    **{f"dp{way}": way for way in DIRECTIONS},
    **{
        f"{side}{part}": side[0] + letter
        for side in ("left", "right")
        for part, letter in (("shoulder", "b"), ("trigger", "t"), ("stick", "s"))
    },
}
_STICKS = {
    "leftx": ("ls_left", "ls_right"),
    "lefty": ("ls_up", "ls_down"),
    "rightx": ("rs_left", "rs_right"),
    "righty": ("rs_up", "rs_down"),
}
_HAT_BITS = {str(1 << bit): way for bit, way in enumerate(DIRECTIONS)}


class Pad:
    """One controller. `mapping` is SDL's description of it, and is empty if SDL has none."""

    def __init__(
        self, mapping: Mapping[str, str], joystick: pygame.joystick.JoystickType | None = None
    ) -> None:
        self.joystick = joystick  # SDL reports on it only while it is open
        self.pressed: dict[str, set[str]] = {}  # the names that each button, hat and axis holds down
        self.axes: dict[int, Axis] = {}
        self._names = {f"hat1_{way}": way for way in DIRECTIONS}
        self._rests: dict[int, float] = {}
        for part, source in mapping.items():
            if part in _BUTTONS or part in _STICKS:
                self._learn(part, source)
        self.numbered = "a" not in self._names.values()

    def _learn(self, part: str, source: str) -> None:
        """`source` is like b3, h0.4, a2, a2~ (upside down) or -a2 (one half)."""
        number, _, bit = source.strip("+-~abh").partition(".")
        if not number.isdigit():
            return
        index = int(number)
        ends = "+-" if source.endswith("~") else "-+"
        if "a" not in source:
            raw = f"hat{index + 1}_{_HAT_BITS.get(bit)}" if bit else f"button{index + 1}"
            self._names[raw] = _BUTTONS.get(part, raw)
        elif part in _STICKS:
            self._rests[index] = 0
            self._names |= {
                f"axis{index + 1}{end}": name for end, name in zip(ends, _STICKS[part], strict=True)
            }
        else:
            is_half = source[0] in "+-"
            self._rests[index] = 0 if is_half else -1 if ends == "-+" else 1
            self._names[f"axis{index + 1}{source[0] if is_half else ends[1]}"] = _BUTTONS[part]

    def take(self, event: pygame.Event, wall_s: float, turntable: int | None) -> None:
        if event.type == pygame.JOYHATMOTION:
            x, y = event.value
            ways = {"up": y > 0, "right": x > 0, "down": y < 0, "left": x < 0}
            source = f"hat{event.hat + 1}"
            raw = [f"{source}_{way}" for way, down in ways.items() if down]
        elif event.type == pygame.JOYAXISMOTION:
            if event.axis not in self.axes:
                self.axes[event.axis] = Axis(event.value, self._rests.get(event.axis))
            axis, source = self.axes[event.axis], f"axis{event.axis + 1}"
            turns = axis.move(event.value, wall_s, None if turntable is None else turntable == event.axis + 1)
            raw = (
                [(TURN if turns else source) + ("+" if axis.direction > 0 else "-")] if axis.direction else []
            )
        else:
            source = f"button{event.button + 1}"
            raw = [source] if event.type == pygame.JOYBUTTONDOWN else []
        self.pressed[source] = {self._names.get(name, name) for name in raw} & LABELS.keys()

    def turning(self) -> list[tuple[str, Axis]]:
        sources = ((f"axis{index + 1}", axis) for index, axis in self.axes.items())
        return [(source, axis) for source, axis in sources if self.pressed[source] & {f"{TURN}+", f"{TURN}-"}]


class Pads:
    """All the controllers, which act as one: a control is down while it is down on any of them."""

    def __init__(self) -> None:
        self.turntable: int | None = None  # its axis from 1, 0 for none, or None to tell by how axes move
        self.in_use: Pad | None = None  # the one pressed last, until a key or the mouse is
        self.still_at_s = float("inf")  # when a turntable is next released, unless it moves on
        self._pads: dict[int, Pad] = {}
        self._down: set[str] = set()

    def start(self) -> None:
        """Have SDL look for controllers. Where it can't, the keyboard still works."""
        if sys.platform == "win32":
            # Held for good. Under Wine it has a thread, which crashes the program once SDL unloads it at exit.
            with suppress(OSError):
                ctypes.CDLL("xinput1_4.dll")
        with suppress(pygame.error):
            pygame.joystick.init()
            controller.init()

    def open_new(self) -> list[str]:
        """Open those that have been plugged in, and return their names."""
        names = []
        for index in range(pygame.joystick.get_count() if pygame.joystick.get_init() else 0):
            with suppress(pygame.error):  # it is gone again, or isn't ours to open
                joystick = pygame.joystick.Joystick(index)
                if joystick.get_instance_id() not in self._pads:
                    self._pads[joystick.get_instance_id()] = Pad(_mapping(index), joystick)
                    names.append(joystick.get_name())
        return names

    def remove(self, instance: int, wall_s: float) -> list[Key] | None:
        """Forget a controller, and return the releases of what it held. None if it is forgotten already."""
        if (pad := self._pads.pop(instance, None)) is None:
            return None
        if pad.joystick:
            pad.joystick.quit()
        if pad is self.in_use:
            self.in_use = None
        return self._changes(wall_s)

    def keys_from(self, event: pygame.Event, wall_s: float) -> list[Key]:
        """The presses and releases that one of the MOVES amounts to."""
        if event.instance_id not in self._pads:
            self._pads[event.instance_id] = Pad({})
        pad = self._pads[event.instance_id]
        pad.take(event, wall_s, self.turntable)
        keys = self._changes(wall_s)
        if any(key.down for key in keys):
            self.in_use = pad
        return keys

    def stop_turning(self) -> list[Key]:
        """Release the turntable that is still at `still_at_s`."""
        for pad in self._pads.values():
            for source, axis in pad.turning():
                if axis.moved_s + STILL_S <= self.still_at_s:
                    axis.direction, pad.pressed[source] = 0, set()
        return self._changes(self.still_at_s)

    def buttons(self, in_a_song: bool = False) -> dict[str, str]:
        """The label of the button that stands for each key, on the pad in use. Empty if none is."""
        if self.in_use is None:
            return {}
        table = NUMBERED_PAD_KEYS if self.in_use.numbered else PAD_KEYS
        if in_a_song:
            table = NUMBERED_PAD_KEYS_IN_A_SONG if self.in_use.numbered else PAD_KEYS_IN_A_SONG
        return {key: LABELS[names.split()[0]] for key, names in table.items()}

    def _changes(self, wall_s: float) -> list[Key]:
        pads = self._pads.values()
        before, self._down = (
            self._down,
            {name for pad in pads for names in pad.pressed.values() for name in names},
        )
        stops_s = (axis.moved_s + STILL_S for pad in pads for _, axis in pad.turning())
        self.still_at_s = min(stops_s, default=float("inf"))
        changed = [*sorted(before - self._down), *sorted(self._down - before)]
        return [Key(PREFIX + name, _KEY_OF.get(name, ""), name in self._down, wall_s) for name in changed]


_KEY_OF = {
    name: key
    for table in (PAD_KEYS, NUMBERED_PAD_KEYS)
    for key, names in table.items()
    for name in names.split()
}


def _mapping(index: int) -> Mapping[str, str]:
    if not controller.is_controller(index):
        return {}
    known = controller.Controller(index)
    try:
        return known.get_mapping()
    finally:
        known.quit()
