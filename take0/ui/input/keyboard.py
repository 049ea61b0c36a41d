"""Key events, and what the keys are called under the current layout."""

from typing import NamedTuple

import pygame

from take0.keys import KEY_NAMES, SCANCODES
from take0.pads import PREFIX
from take0.ui.input.bindings import Action
from take0.ui.input.labels import IS_MAC, shortcut_label

_ALIASES = {"numenter": "enter", "num+": "=", "num-": "-"}
_COMMAND_KEYS = {pygame.KSCAN_LGUI: "lctrl", pygame.KSCAN_RGUI: "rctrl"}
_LAYOUT_CHARS = (range(0x21, 0x7F), range(0xA1, 0x180), range(0x3B1, 0x3CA), range(0x430, 0x460))


class Key(NamedTuple):
    """A key going down or up at `wall_s`.

    `place` names the physical key, for lanes. `name` follows a Latin layout's letters, for shortcuts.
    A pad's control is a key too: it has a place of its own, and the name of the key that it stands for.
    """

    place: str
    name: str
    down: bool
    wall_s: float
    ctrl: bool = False
    shift: bool = False
    alt: bool = False
    repeat: bool = False

    @property
    def shortcut(self) -> str:
        held = (("ctrl+", self.ctrl), ("alt+", self.alt), ("shift+", self.shift))
        return "".join(prefix for prefix, down in held if down) + self.name

    @property
    def on_pad(self) -> bool:
        return self.place.startswith(PREFIX)

    def asks_for(self, action: Action) -> bool:
        return self.down and self.shortcut in action.keys and (action.repeats or not self.repeat)


def key_from(event: pygame.Event, wall_s: float) -> Key:
    """On a Mac, the Command keys are Ctrl keys too."""
    place = (IS_MAC and _COMMAND_KEYS.get(event.scancode)) or KEY_NAMES.get(event.scancode, "")
    name = chr(event.key) if pygame.K_a <= event.key <= pygame.K_z else _ALIASES.get(place, place)
    ctrl = bool(event.mod & (pygame.KMOD_CTRL | (pygame.KMOD_GUI if IS_MAC else 0)))
    shift, alt = bool(event.mod & pygame.KMOD_SHIFT), bool(event.mod & pygame.KMOD_ALT)
    return Key(place, name, event.type == pygame.KEYDOWN, wall_s, ctrl, shift, alt)


def layout_labels() -> dict[str, str]:
    """What is printed on the key at each place."""
    labels = {place: shortcut_label(place) for place in SCANCODES}
    # pygame maps keycodes to scancodes only inside this tuple's index, so it is filled with the scancodes.
    scancode_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
    for chars in _LAYOUT_CHARS:
        for code in chars:
            if len(place := KEY_NAMES.get(scancode_of[code], "")) == 1:
                labels[place] = chr(code).upper()[0]
    return labels
