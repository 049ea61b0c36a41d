"""Builds a song's `.note` charts from its score."""

import hashlib
from pathlib import Path

from take0.chart import Chart, ChartInfo, Grid, Note, save

from .encode import ARTIST
from .lanes import LanePlanner
from .levels import Level, charts_of
from .notation import STEPS_PER_BAR
from .rhythm import chart_rhythm
from .score import FIRST_BEAT_MS, Score

CREATED = "20261225-000000"  # fixed, so that regenerating gives the same files


def chart_file(score: Score, keys: int, level: Level) -> str:
    return f"{score.slug}-{keys}k-{level.name.lower()}.note"


def chart_notes(score: Score, keys: int, level: Level) -> tuple[Note, ...]:
    bars = chart_rhythm(score, level)
    layouts = LanePlanner(keys, level, 1000 * score.step_seconds).plan(bars)
    notes = []
    for bar, (onsets, layout) in enumerate(zip(bars, layouts, strict=True)):
        for onset, lanes in zip(onsets, layout, strict=True):
            step = bar * STEPS_PER_BAR + onset.step
            for lane in lanes:
                end = step + (onset.hold_steps if lane == lanes[0] else 0)
                notes.append((score.ms_at(step), lane, score.ms_at(end)))
    return tuple(Note(*note) for note in sorted(notes))


def write_charts(score: Score, song: Path, folder: Path) -> None:
    song_hash = hashlib.md5(song.read_bytes(), usedforsecurity=False).hexdigest()
    for keys, level in charts_of(score.slug):
        info = ChartInfo(
            title=score.title,
            artist=ARTIST,
            song_hash=song_hash,
            song_file=score.song_file,
            art_file=score.art_file,
            difficulty_name=level.name,
            author=ARTIST,
            preview_ms=score.preview_ms,
            created=CREATED,
        )
        grid = Grid.steady(score.bpm, FIRST_BEAT_MS)
        chart = Chart(keys=keys, notes=chart_notes(score, keys, level), grid=grid, info=info)
        save(chart, folder / chart_file(score, keys, level))
