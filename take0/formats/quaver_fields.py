"""The values in a parsed .qua file."""

import math
from typing import Any

from take0.files.jsonfile import as_text
from take0.formats.foreign import number

Row = dict[str, Any]


def text_of(row: Row, key: str) -> str:
    return as_text(row.get(key))


def number_of(row: Row, key: str, unreadable: float = math.nan) -> float:
    """Read a number. One that is missing is 0, because Quaver leaves zeros out."""
    value = row.get(key) or "0"
    return number(value, unreadable) if isinstance(value, str) else unreadable


def rows_of(document: Row, key: str) -> list[Row]:
    rows = document.get(key)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
