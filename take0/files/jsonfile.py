"""JSON as people save it, and the values inside it."""

import json
import math
from pathlib import Path
from typing import Any

from take0.files.disk import read_bytes
from take0.files.errors import Take0Error, blaming
from take0.files.text import clean_line, decode_text

JsonObject = dict[str, Any]

MAX_DEPTH = 64
_NUMBER_TYPES = (int, float, str)
_MAX_BRACKETS = 4_000_000  # each costs about a hundred bytes once parsed


def parse_object(data: bytes | str, kind: str) -> JsonObject:
    """Parse a JSON object. `kind` says in errors what the text should be, such as "a chart"."""
    text = decode_text(data) if isinstance(data, bytes) else data.lstrip("\ufeff")
    text = text.rstrip("\x00\x1a")
    if not text.strip():
        raise Take0Error("the file is empty")
    if text.count("[") + text.count("{") > _MAX_BRACKETS:
        raise Take0Error(f"this isn't {kind}: the JSON is nested too deeply or has too many lists")
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{") and not text.rstrip().endswith("}"):
            raise Take0Error(f"the file is cut short at line {error.lineno}") from error
        where = f"line {error.lineno}, column {error.colno}"
        raise Take0Error(f"this isn't {kind}: the JSON is broken at {where} ({error.msg})") from error
    except RecursionError as error:
        raise Take0Error(f"this isn't {kind}: the JSON is nested too deeply") from error
    except ValueError as error:
        raise Take0Error(f"this isn't {kind}: a number in it has too many digits") from error
    if not isinstance(value, dict):
        raise Take0Error(f"this isn't {kind}: it should be a JSON object")
    return value


def read_object(path: Path, kind: str, limit: int) -> JsonObject:
    with blaming(path):
        return parse_object(read_bytes(path, limit), kind)


def require_shallow(document: JsonObject) -> None:
    """Refuse deep nesting in values that we keep unread, since copying and writing them recurse."""
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        children = (parent.values() if isinstance(parent, dict) else parent for parent in level)
        level = [child for values in children for child in values if isinstance(child, list | dict)]
        if not level:
            return
    raise Take0Error(f"its values are nested deeper than the limit of {MAX_DEPTH} levels")


def encode(text: str) -> bytes:
    """UTF-8 for JSON text. A lone surrogate, from an odd file name or foreign key, becomes its escape."""
    return text.encode("utf-8", "backslashreplace")


def as_number(value: object, name: str) -> float:
    """A finite number, in quotes or not."""
    if isinstance(value, _NUMBER_TYPES) and not isinstance(value, bool):
        try:
            if math.isfinite(number := float(value)):
                return number
        except (ValueError, OverflowError):
            pass
    raise Take0Error(f"{name} should be a number, not {quoted(value)}")


def as_whole(value: object, name: str) -> int:
    number = as_number(value, name)
    if not number.is_integer():
        raise Take0Error(f"{name} should be a whole number, not {quoted(value)}")
    return int(number)


def as_text(value: object) -> str:
    """A line of text; null and other non-text count as none."""
    return clean_line(str(value)) if type(value) in (str, int, float) else ""


def quoted(value: object) -> str:
    """A short form of a bad value, for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    if isinstance(value, int) and abs(value) > 10**40:  # Python refuses to print the longest
        return "a huge number"
    text = clean_line(json.dumps(value, ensure_ascii=False, default=str))
    return text if len(text) <= 40 else f"{text[:39]}…"
