"""Changes to a whole tempo map, and words for it."""

from collections.abc import Iterator
from dataclasses import replace

from take0.chart.grid import Grid, Tempo


def shifted(grid: Grid, by_ms: float) -> Grid:
    return Grid(tuple(tempo._replace(time_ms=round(tempo.time_ms + by_ms, 3)) for tempo in grid.tempos))


def recounted(grid: Grid, factor: float = 1, beats_per_bar: int | None = None, later_beats: int = 0) -> Grid:
    """The same pulse counted `factor` times as fast, in other bars, or with the downbeat some beats later."""
    tempos = []
    for tempo, count in zip(grid.tempos, _beat_counts(grid), strict=True):
        per_bar = beats_per_bar or tempo.beats_per_bar
        beat = round(count * factor - later_beats, 6) % per_bar
        tempos.append(Tempo(tempo.time_ms, round(tempo.bpm * factor, 6), per_bar, beat))
    return replace(grid, tempos=tuple(tempos))


def tempo_text(grid: Grid) -> str:
    """ "150 BPM", or the range of a tempo that moves, such as "150–168 BPM"."""
    bpms = [tempo.bpm for tempo in grid.tempos]
    if min(bpms) == max(bpms):
        return f"{bpms[0]:.6g} BPM"
    return f"{round(min(bpms), 1):g}–{round(max(bpms), 1):g} BPM"


def _beat_counts(grid: Grid) -> Iterator[float]:
    """Each tempo's `beat`, counted on from the first bar and not within its own."""
    before = grid.tempos[0]
    for tempo in grid.tempos:
        bars = round((before.beat_at(tempo.time_ms) - tempo.beat) / tempo.beats_per_bar)
        before = tempo._replace(beat=tempo.beat + bars * tempo.beats_per_bar)
        yield before.beat
