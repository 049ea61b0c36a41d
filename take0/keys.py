"""Keys by their place on the keyboard: an SDL scancode, named for what a US keyboard has there."""

from string import ascii_lowercase

SCANCODES = {
    **{name: 4 + index for index, name in enumerate([*ascii_lowercase, *"1234567890"])},
    **{name: 40 + index for index, name in enumerate(["enter", "escape", "backspace", "tab", "space"])},
    **{name: 45 + index for index, name in enumerate("-=[]\\#;'`,./")},
    "capslock": 57,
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
