"""Places in a song as a charter names them: by bar number, or by the clock."""

import math
import re
from bisect import bisect_right
from itertools import pairwise

from take0.chart.grid import Grid, Tempo, round_ms
from take0.files.text import folded

_SLACK_MS = 1.0  # a time this near a line is on it
_NUMBER = r"(\d{1,9}(?:[.,]\d*)?)"


class Bars:
    """A grid's bar numbers. Bar 1 begins at the song's first bar line, and what comes before it is bar 0."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self._lines_before = [0]  # for each tempo: the bar lines before its start, less a constant
        for tempo, following in pairwise(grid.tempos):
            passed = _bar_of(tempo, following.time_ms - _SLACK_MS) - _bar_before(tempo)
            self._lines_before.append(self._lines_before[-1] + passed)
        self._before_song = 0
        self._before_song = self.number_at(-2 * _SLACK_MS)

    def number_at(self, time_ms: float) -> int:
        index = self.grid.index_at(time_ms + _SLACK_MS)
        tempo = self.grid.tempos[index]
        passed = _bar_of(tempo, time_ms + _SLACK_MS) - _bar_before(tempo)
        return self._lines_before[index] + passed - self._before_song

    def beat_at(self, time_ms: float) -> int:
        """Which beat of its bar a time is in, from 1."""
        tempo = self.grid.tempo_at(time_ms + _SLACK_MS)
        return math.floor(tempo.beat_at(time_ms + _SLACK_MS)) % tempo.beats_per_bar + 1

    def start_ms(self, number: int) -> float:
        lines = number + self._before_song
        index = max(0, bisect_right(self._lines_before, lines - 1) - 1)
        tempo = self.grid.tempos[index]
        bar = lines - self._lines_before[index] + _bar_before(tempo)
        return tempo.time_ms + (bar * tempo.beats_per_bar - tempo.beat) * tempo.beat_ms


def _bar_of(tempo: Tempo, time_ms: float) -> int:
    return math.floor(tempo.beat_at(time_ms) / tempo.beats_per_bar)


def _bar_before(tempo: Tempo) -> int:
    return _bar_of(tempo, tempo.time_ms - _SLACK_MS)


def time_text(time_ms: float) -> str:
    """A time as 1:11.250."""
    minutes, rest_ms = divmod(abs(round_ms(time_ms)), 60_000)
    return f"{'-' if round_ms(time_ms) < 0 else ''}{minutes}:{rest_ms / 1000:06.3f}"


def typed_time_ms(text: str) -> float | None:
    """Read 1:11.25, 71.25 s, 71250 ms, or 01:11:250 as osu! copies it, with or without the notes after it."""
    text = folded(text).strip()
    sign, text = (-1, text[1:]) if text[:1] in ("-", "−") else (1, text)
    if match := re.fullmatch(r"(\d{1,4}):(\d\d):(\d{3})(?:\s*\(.*\))?[\s-]*", text):
        return sign * float(int(match[1]) * 60_000 + int(match[2]) * 1000 + int(match[3]))
    if match := re.fullmatch(rf"(?:(\d{{1,2}}):)?(\d{{1,4}}):{_NUMBER}", text):
        return sign * ((int(match[1] or 0) * 60 + int(match[2])) * 60_000 + _float(match[3]) * 1000)
    if match := re.fullmatch(rf"{_NUMBER}\s*(ms|s)", text):
        return sign * _float(match[1]) * (1 if match[2] == "ms" else 1000)
    return None


def typed_place_ms(text: str, bars: Bars) -> float | None:
    """Read a time, or a bar's number."""
    if match := re.fullmatch(r"\s*(?:bar|b|#)?\s*(\d{1,6})\s*", folded(text)):
        return bars.start_ms(int(match[1]))
    return typed_time_ms(text)


def _float(text: str) -> float:
    return float(text.replace(",", "."))
