"""Keys by their place on the keyboard: an SDL scancode, named for what a US keyboard has there."""

import re
from string import ascii_lowercase

SCANCODES = {
    **{name: 4 + index for index, name in enumerate([*ascii_lowercase, *"1234567890"])},
    **{name: 40 + index for index, name in enumerate(["enter", "escape", "backspace", "tab", "space"])},
    **{name: 45 + index for index, name in enumerate("-=[]\\#;'`,./")},
    "capslock": 57,
    "pause": 72,
    **{f"f{number}": 57 + number for number in range(1, 13)},
    **{name: 73 + index for index, name in enumerate(["insert", "home", "pageup", "delete", "end"])},
    **{name: 78 + index for index, name in enumerate(["pagedown", "right", "left", "down", "up"])},
    **{f"num{name}": 84 + index for index, name in enumerate([*"/*-+", "enter", *"1234567890."])},
    "<": 100,
    "ro": 135,
    "yen": 137,
    "henkan": 138,
    "muhenkan": 139,
    **{name: 224 + index for index, name in enumerate(["lctrl", "lshift", "lalt"])},
    **{name: 228 + index for index, name in enumerate(["rctrl", "rshift", "ralt"])},
}
KEY_NAMES = {scancode: name for name, scancode in SCANCODES.items()}

_OTHER_NAMES = {
    ";": "semicolon",
    "'": "quote apostrophe",
    ",": "comma",
    ".": "period dot",
    "/": "slash",
    "\\": "backslash",
    "-": "minus dash hyphen",
    "=": "equal equals",
    "`": "grave backquote backtick",
    "[": "leftbracket bracketleft lbracket",
    "]": "rightbracket bracketright rbracket",
    "enter": "return",
    "escape": "esc",
    "space": "spacebar",
    "backspace": "bksp",
    "capslock": "caps",
    "insert": "ins",
    "delete": "del",
    "pageup": "pgup",
    "pagedown": "pgdn",
    "lshift": "shift leftshift",
    "rshift": "rightshift",
    "lctrl": "ctrl control leftctrl",
    "rctrl": "rightctrl",
    "lalt": "alt leftalt option",
    "ralt": "rightalt altgr",
}
_ALIASES = {alias: name for name, aliases in _OTHER_NAMES.items() for alias in aliases.split()}


def key_named(text: str) -> str | None:
    """The key that a person means by a name such as "D", "Semicolon", "left shift" or "kp_4"."""
    name = "space" if text == " " else re.sub(r"[\s_]|(?<=\w)-(?=\w)", "", text.lower())
    name = _ALIASES.get(name, re.sub(r"^(numpad|keypad|kp)", "num", name))
    return name if name in SCANCODES else None
