"""Tempos in text: typed, or stated by a tag, a title or a file name."""

import re

from take0.files.text import folded

MIN_BPM, MAX_BPM = 10.0, 1000.0

_STATED_BPM = (40.0, 500.0)  # outside this, "@2" or "@909" means something else
_NUMBER = r"(\d{2,3}(?:[.,]\d{1,3})?)"
_STATEMENTS = (
    rf"(?<!\d)(?<!\d[.,]){_NUMBER}[ _-]?bpm(?![a-z])",
    rf"(?<![a-z])bpm[ _]?[:=-]? ?{_NUMBER}(?![\da-z]|[.,]\d)",
    rf"@ ?{_NUMBER}(?![\da-z]|[.,:]\d| ?(?:kb|k\b|hz))",
)
_BIT_RATES = (256, 320)  # rips are named "@320"


def typed_bpm(text: str) -> float | None:
    """Read a field that holds only a BPM, such as a tag."""
    match = re.fullmatch(r"\s*(\d+(?:[.,]\d*)?)\s*(?:bpm)?\s*", folded(text))
    bpm = float(match[1].replace(",", ".")) if match else 0.0
    return bpm if MIN_BPM <= bpm <= MAX_BPM else None


def stated_bpm(text: str) -> float | None:
    """Find "150 BPM", "bpm 150" or "@150" in a name. A bare number doesn't count."""
    for pattern in _STATEMENTS:
        for match in re.finditer(pattern, folded(text)):
            bpm = float(match[1].replace(",", "."))
            is_bit_rate = match[0].startswith("@") and bpm in _BIT_RATES
            if _STATED_BPM[0] <= bpm <= _STATED_BPM[1] and not is_bit_rate:
                return bpm
    return None


def typed_ms(text: str) -> float | None:
    """Read a field that holds only a time in milliseconds."""
    match = re.fullmatch(r"\s*(-?\d+(?:[.,]\d*)?)\s*(?:ms)?\s*", folded(text))
    return float(match[1].replace(",", ".")) if match else None
