"""A song's changes of tempo as a few straight stretches, and the tempo map that they make."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from take0.analysis.tempo.pulse import Values
from take0.analysis.tempo.tracking import Sightings
from take0.chart import Grid, Tempo

_POINT_COST = 130.0  # the squared error, in ms² summed over sightings, that a tempo point must save
_SNAP_MS = 2  # how far the beats may shift, to put a tempo point on a beat or to round its BPM


@dataclass(frozen=True)
class Warp:
    """Song times, and where each would be if the tempo never changed. It runs straight between and beyond them."""

    song_ms: Values
    even_ms: Values

    @classmethod
    def none(cls, length_ms: float) -> "Warp":
        return cls(np.array([0, length_ms]), np.array([0, length_ms]))

    @classmethod
    def through(cls, sightings: Sightings, length_ms: float) -> "Warp":
        """The fewest stretches that hold the sightings. The longest of them keeps its speed."""
        times_ms, counts, weights = sightings
        even_ms = counts * np.median(np.diff(times_ms) / np.diff(counts))
        knots_ms = np.array([0, *_corners(times_ms, even_ms - times_ms, weights), length_ms])
        knots_ms, values_ms = _pruned(knots_ms, times_ms, even_ms, weights)
        spans_ms = np.maximum(np.diff(values_ms), np.diff(knots_ms) / 4)  # time never stands still
        longest = np.diff(knots_ms).argmax()
        return cls(knots_ms, np.append(0, spans_ms.cumsum()) * np.diff(knots_ms)[longest] / spans_ms[longest])

    @property
    def bending(self) -> float:
        """All the changes of tempo added up, each as the size of its log ratio."""
        return float(np.abs(np.diff(np.log(np.diff(self.even_ms) / np.diff(self.song_ms)))).sum())

    def in_song(self, even_ms: Values) -> Values:
        return np.interp(even_ms, self.even_ms, self.song_ms)

    def grid(self, bpm: float, downbeat_ms: float, beats_per_bar: int) -> Grid:
        """The tempo map, given the evened song's tempo and its first bar line."""
        if len(self.song_ms) == 2:
            return Grid((Tempo(round(downbeat_ms, 1), bpm, beats_per_bar),))
        counts = (self.even_ms - downbeat_ms) * bpm / 60000
        lengths_ms = np.diff(self.song_ms) / np.diff(counts)
        first = -beats_per_bar * max(
            0, math.floor(1 - counts[1] / beats_per_bar)
        )  # a bar line before any change
        points = [(float(first), self.song_ms[0] + (first - counts[0]) * lengths_ms[0])]
        for index in range(1, len(lengths_ms)):
            count, move = counts[index], round(counts[index]) - counts[index]
            shift_ms = abs(move * (lengths_ms[index] - lengths_ms[index - 1]))
            if shift_ms > 2 * _SNAP_MS or not points[-1][0] < count + move < counts[index + 1]:
                move = round(count, 3) - count
            points.append(
                (
                    round(count + move, 3),
                    self.song_ms[index] + move * lengths_ms[index - 1 : index + 1].mean(),
                )
            )
        points.append((counts[-1], self.song_ms[-1]))
        tempos, time_ms = [], round(float(points[0][1]), 1)
        for (count, _), (next_count, next_ms) in pairwise(points):
            if next_count > count and next_ms > time_ms:
                own_bpm = _rounded(
                    float(60000 * (next_count - count) / (next_ms - time_ms)), next_ms - time_ms
                )
                tempos.append(Tempo(time_ms, own_bpm, beats_per_bar, round(float(count % beats_per_bar), 3)))
                # Rounded down, or the beat that the next tempo starts on would be in this one too.
                time_ms = math.floor(1000 * (time_ms + (next_count - count) * 60000 / own_bpm)) / 1000
        return Grid(tuple(tempos))


def _rounded(bpm: float, length_ms: float) -> float:
    whole = float(round(bpm))
    return whole if abs(whole / bpm - 1) * length_ms <= 2 * _SNAP_MS else round(bpm, 3)


def _corners(times_ms: Values, leads_ms: Values, weights: Values) -> list[float]:
    """Where the best run of straight lines through the points turns, by segmented least squares."""
    times_s = times_ms / 1000
    costs, starts, lines = np.zeros(len(times_s) + 1), [0], [(0.0, 0.0)]
    for end in range(1, len(times_s) + 1):
        x, y, w = (
            (times_s[:end] - times_s[end - 1])[::-1],
            (leads_ms[:end] - leads_ms[end - 1])[::-1],
            weights[:end][::-1],
        )
        total, sx, sy, sxx, sxy, syy = np.cumsum([w, w * x, w * y, w * x * x, w * x * y, w * y * y], axis=1)
        slopes = (sxy - sx * sy / total) / (sxx - sx * sx / total + 1e-12)
        errors = syy - sy * sy / total - slopes * (sxy - sx * sy / total)
        options = errors + costs[:end][::-1] + _POINT_COST
        back = int(options.argmin())
        costs[end] = options[back]
        starts.append(end - 1 - back)
        level = leads_ms[end - 1] + (sy[back] - slopes[back] * sx[back]) / total[back]
        lines.append((slopes[back], level - slopes[back] * times_s[end - 1]))
    corners_ms: set[float] = set()
    end = len(times_s)
    while start := starts[end]:
        (slope, level), (next_slope, next_level) = lines[start], lines[end]
        meeting_s = (next_level - level) / (slope - next_slope + 1e-12)
        near = times_s[max(starts[start], start - 4)] < meeting_s < times_s[min(end - 1, start + 3)]
        corners_ms |= {1000 * meeting_s} if near else {times_ms[start - 1], times_ms[start]}
        end = start
    return sorted(corners_ms)


def _pruned(knots_ms: Values, times_ms: Values, even_ms: Values, weights: Values) -> tuple[Values, Values]:
    """The knots that earn their cost, and the values there of the joined lines that fit best."""
    while True:
        spans = np.clip(np.searchsorted(knots_ms, times_ms) - 1, 0, len(knots_ms) - 2)
        shares = (times_ms - knots_ms[spans]) / np.diff(knots_ms)[spans]
        normal, sums = 1e-9 * np.eye(len(knots_ms)), np.zeros(len(knots_ms))
        for row, row_shares in ((spans, 1 - shares), (spans + 1, shares)):
            np.add.at(sums, row, weights * row_shares * (even_ms - times_ms))
            for column, column_shares in ((spans, 1 - shares), (spans + 1, shares)):
                np.add.at(normal, (row, column), weights * row_shares * column_shares)
        spreads = np.linalg.inv(normal)
        leads_ms = spreads @ sums
        # Removing a knot forces its bend to 0, which adds the bend's square over its variance to the error.
        bends = np.diff(np.diff(np.eye(len(knots_ms)), axis=0) / np.diff(knots_ms)[:, None], axis=0)
        losses = (bends @ leads_ms) ** 2 / ((bends @ spreads) * bends).sum(axis=1)
        around = np.pad(losses, 2, constant_values=np.inf)
        least = (losses < np.minimum(around[:-4], around[1:-3])) & (
            losses <= np.minimum(around[3:-1], around[4:])
        )
        idle = np.flatnonzero(least & (losses < _POINT_COST))
        if not len(idle):
            return knots_ms, knots_ms + leads_ms
        knots_ms = np.delete(knots_ms, idle + 1)
