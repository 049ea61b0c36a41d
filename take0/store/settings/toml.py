"""The text of the settings file."""

import re
import tomllib
from collections.abc import MutableMapping
from typing import Any

from take0.files.errors import Take0Error
from take0.files.jsonfile import require_shallow
from take0.store.settings.model import DEFAULT_KEYS
from take0.store.settings.table import (
    DEVICE_OFFSET,
    KEY_TABLES,
    OWN_LOOKS,
    SPECS,
    Values,
    defaults,
    fever_conflict,
    spec_of,
)

VERSION = 1
_MAX_DOTS = 4000  # tomllib needs quadratic memory for a dotted key
_TABLES = (*KEY_TABLES, DEVICE_OFFSET.rstrip("."), *(f"{keys}k" for keys in DEFAULT_KEYS))


def parse(text: str) -> tuple[Values, list[str]]:
    """Every setting, and what was wrong with those that fell back on their default."""
    if text.count(".") > _MAX_DOTS:
        raise Take0Error(f"this isn't a settings file: it has more than the limit of {_MAX_DOTS:,} dots")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = "; put Windows paths in single quotes" if re.search(r'"[A-Za-z]:\\[^\\]', text) else ""
        raise Take0Error(f"this isn't valid TOML ({error}){hint}") from error
    require_shallow(document)
    values, problems = defaults(), []
    if document.pop("version", VERSION) not in (VERSION, str(VERSION)):
        problems.append("it is from another version of Take 0, so only the settings known here are used")
    found = {name: value for name, value in document.items() if name not in _TABLES}
    for table in _TABLES:
        if isinstance(entries := document.get(table, {}), dict):
            found |= {f"{table}.{key}": value for key, value in entries.items()}
        else:
            problems.append(f'"{table}" should be a table, so its defaults are used')
    for name, value in found.items():
        table, _, key = name.partition(".")
        if (
            key in SPECS and name not in OWN_LOOKS
        ):  # a line added at the end of the file lands in its last table
            problems.append(f'"{key}" has no effect under [{table}]; move it above the first table')
            continue
        if name not in SPECS and name not in OWN_LOOKS and not name.startswith(DEVICE_OFFSET):
            problems.append(f'"{name}" isn\'t a setting, so it has no effect')
            continue
        try:
            values[name] = spec_of(name).read(value)
        except Take0Error as error:
            problems.append(f"{error.cause}; the default is used")
    for keys in DEFAULT_KEYS:
        if conflict := fever_conflict(values, keys):
            values[f"fever.{keys}"] = spare = _spare_fever(values, keys)
            problems.append(f"{conflict}; {spare} is used for fever")
    return values, problems


def edited(text: str, changes: Values) -> str:
    """`text` with only these values changed. Empty text becomes a whole file with comments."""
    import tomlkit  # slow to import, and most starts only read

    newline = "\r\n" if "\r\n" in text else "\n"
    try:
        document = tomlkit.parse(text.replace("\r\n", "\n") if text.strip() else _commented_defaults())
        document.setdefault("version", VERSION)
        for name, value in changes.items():
            _put(document, name, value)
        result = document.as_string()
        tomllib.loads(result)
    except (ValueError, RecursionError, tomlkit.exceptions.TOMLKitError) as error:
        raise Take0Error(f"can't be changed without damage ({error})") from error
    return result.replace("\n", newline)


def _put(document: MutableMapping[str, Any], name: str, value: Any) -> None:
    """Store a value, or with None take it out."""
    table, dot, key = name.partition(".")
    if value is None:
        document.pop(name, None)
        if isinstance(entries := document.get(table), MutableMapping):
            entries.pop(key, None)
        return
    if dot and name not in document:
        if not isinstance(document.get(table), MutableMapping):
            document[table] = {}
        document, name = document[table], key
    document[name] = list(value) if isinstance(value, tuple) else value


def _commented_defaults() -> str:
    import tomlkit

    lines = [
        "# Take 0's settings. Edit them here, with take0-config, or in the game; your comments are kept.",
        "# Put Windows paths in single quotes: 'C:\\Songs'.",
        f"version = {VERSION}",
    ]
    values = defaults()
    for name, spec in SPECS.items():
        table, _, key = name.rpartition(".")
        if not table:
            lines += ["", f"# {spec.help}"]
            if not spec.internal:
                lines.append(f"# Takes {spec.kind.allowed}.")
        elif f"[{table}]" not in lines:
            lines += ["", f"# {spec.help}", f"[{table}]"]
        lines.append(f"{key} = {tomlkit.item(values[name]).as_string()}")
    return "\n".join([*lines, "", "# The offsets of other sound devices, in ms.", "[device_offsets]", ""])


def _spare_fever(values: Values, keys: int) -> str:
    """The default fever key, or another that no lane has."""
    candidates = (defaults()[f"fever.{keys}"], "space", *"hgbvntyr")
    return str(next(key for key in candidates if key not in values[f"keys.{keys}"]))
