"""The Flash game's `config` file."""

from pathlib import Path
from string import ascii_lowercase, digits

from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error
from take0.files.jsonfile import as_whole, read_object
from take0.store.settings.kinds import Number
from take0.store.settings.model import DEFAULT_KEYS
from take0.store.settings.table import SPECS, Values, fever_conflict

# Windows virtual-key codes. Flash doesn't tell left from right, so Shift and Ctrl become the left ones.
_KEYS = {
    **dict(enumerate(ascii_lowercase, 65)),
    **dict(enumerate(digits, 48)),
    **{code: f"num{name}" for code, name in enumerate([*digits, "*", "+", "enter", "-", ".", "/"], 96)},
    **dict(enumerate(";=,-./`", 186)),
    **dict(enumerate("[\\]'", 219)),
    **dict(enumerate(["space", "pageup", "pagedown", "end", "home", "left", "up", "right", "down"], 32)),
    **{111 + number: f"f{number}" for number in range(1, 13)},
    **dict(enumerate(["backspace", "tab"], 8)),
    **dict(enumerate(["lshift", "lctrl", "lalt"], 16)),
    **dict(enumerate(["insert", "delete"], 45)),
    13: "enter",
    20: "capslock",
    27: "escape",
}

_SPEED = SPECS["speed"]._replace(kind=Number(1, 5, step=0.5))  # the Flash game writes no other


def read_flash_config(path: Path) -> tuple[Values, list[Take0Error]]:
    """The settings that can be taken over, and why any others can't. `path` may be the game's folder."""
    if path.is_dir():
        path /= "config"
    config = read_object(path, "the Flash game's config", MEGABYTE)
    values: Values = {}
    skipped = []
    for key, name in (("SPEED", "speed"), ("OFFSET", "offset")):
        if config.get(key) is not None:
            try:
                values[name] = (_SPEED if name == "speed" else SPECS[name]).read(config[key])
            except Take0Error as error:
                skipped.append(Take0Error(f"{key} is left out: {error.cause}", path))
    modes = config.get("KEY_CONFIG") or {}
    if not isinstance(modes, dict):
        skipped.append(Take0Error("KEY_CONFIG is left out: it should be an object", path))
        modes = {}
    for keys in DEFAULT_KEYS:
        if modes.get(str(keys)) is not None:
            try:
                values |= _key_mode(modes[str(keys)], keys)
            except Take0Error as error:
                skipped.append(Take0Error(f"{keys}K is left out: {error.cause}", path))
    if not values:
        empty = Take0Error("this isn't the Flash game's config: it has no SPEED, OFFSET or KEY_CONFIG", path)
        raise skipped[0] if skipped else empty
    return values, skipped


def _key_mode(mode: object, keys: int) -> Values:
    if not isinstance(mode, dict) or not isinstance(mode.get("receiver"), list):
        raise Take0Error("it has no list of keys")
    lanes, fever = [_key(code) for code in mode["receiver"]], _key(mode.get("fever"))
    found = {f"keys.{keys}": lanes, f"fever.{keys}": fever}
    values = {name: SPECS[name].read(value) for name, value in found.items()}
    if conflict := fever_conflict(values, keys):
        raise Take0Error(conflict)
    return values


def _key(code: object) -> str:
    if (number := as_whole(code, "a key code")) not in _KEYS:
        raise Take0Error(f"the key code {number} is unknown")
    return _KEYS[number]
