"""A chart as the text of an osu!mania .osu file."""

import math
from collections.abc import Iterator

from anyascii import anyascii

from take0.chart import Chart, ChartInfo, Grid, Tempo
from take0.chart.model import MAX_TIME_MS
from take0.files.text import clean_line
from take0.formats.osu.ending import HOLD

_OMIT_BAR_LINE = 8  # among a timing point's effects
_TIME_STEP_MS = 0.0001
_SAME_PLACE_MS = 0.01


def ascii_name(name: str, fallback: str) -> str:
    """A name in the ASCII letters that osu! wants for a title, an artist and a difficulty."""
    return clean_line(anyascii(name)) or fallback


def ascii_names(info: ChartInfo) -> tuple[str, str]:
    """The title and the artist. The chart's own Latin spelling is better than any that we can make."""
    title = ascii_name(info.title_romanized or info.title, "Untitled")
    artist = ascii_name(info.artist_romanized or info.artist, "Unknown" if info.artist else "")
    return title, artist


def write(chart: Chart, version: str, shift_ms: int) -> str:
    """The text of a .osu file. `version` names the difficulty, and `chart.info` the song and the art."""
    info, keys = chart.info, chart.keys
    title, artist = ascii_names(info)
    lines = [
        "osu file format v14\n\n[General]",
        f"AudioFilename: {info.song_file}\nAudioLeadIn: 0",
        f"PreviewTime: {-1 if info.preview_ms is None else max(0, info.preview_ms + shift_ms)}",
        "Countdown: 0\nSampleSet: Soft\nMode: 3\n\n[Metadata]",
        f"Title:{title}\nTitleUnicode:{info.title}",
        f"Artist:{artist}\nArtistUnicode:{info.artist}",
        f"Creator:{info.author or 'Take 0'}\nVersion:{ascii_name(version, f'{keys}K')}",
        *([f"Tags:{info.tags}"] if info.tags else []),
        "BeatmapID:0\nBeatmapSetID:-1\n\n[Difficulty]",
        f"HPDrainRate:7\nCircleSize:{keys}\nOverallDifficulty:7\nApproachRate:5",
        "SliderMultiplier:1.4\nSliderTickRate:1\n\n[Events]",
        *([f'0,0,"{info.art_file}",0,0'] if info.art_file else []),
        "\n[TimingPoints]",
    ]
    lines += _timing_points(chart.grid, shift_ms)
    lines.append("\n[HitObjects]")
    for note in chart.notes:
        kind = f"{HOLD},0,{note.end_ms + shift_ms}:" if note.is_hold else "1,0,"
        lines.append(f"{int((note.lane + 0.5) * 512 / keys)},192,{note.time_ms + shift_ms},{kind}0:0:0:0:")
    return "\n".join([*lines, ""]).replace("\n", "\r\n")


def _timing_points(grid: Grid, shift_ms: int) -> Iterator[str]:
    """A point at the very start of each tempo, so that every note keeps its BPM. A stop is a tempo too.

    In osu! every point starts a bar. So a tempo that starts inside one gets a point with no bar line,
    and more points at its next beat and its next bar, which put osu!'s grid back on ours.
    """
    ends_ms = [*(tempo.time_ms for tempo in grid.tempos[1:]), MAX_TIME_MS]
    for tempo, end_ms in zip(grid.tempos, ends_ms, strict=True):
        to_beat_ms = -tempo.beat % 1 * tempo.beat_ms
        to_bar_ms = -tempo.beat % tempo.beats_per_bar * tempo.beat_ms
        bar_ms = tempo.beats_per_bar * tempo.beat_ms
        if min(to_bar_ms, bar_ms - to_bar_ms) < _SAME_PLACE_MS:
            yield _point(tempo, tempo.time_ms + shift_ms, starts_bar=True)
            continue
        yield _point(tempo, tempo.time_ms + shift_ms, starts_bar=False)
        room_ms = end_ms - tempo.time_ms - _SAME_PLACE_MS
        if _SAME_PLACE_MS < to_beat_ms < min(room_ms, to_bar_ms - _SAME_PLACE_MS):
            yield _point(tempo, tempo.time_ms + to_beat_ms + shift_ms, starts_bar=False)
        if to_bar_ms < room_ms:
            yield _point(tempo, tempo.time_ms + to_bar_ms + shift_ms, starts_bar=True)


def _point(tempo: Tempo, time_ms: float, starts_bar: bool) -> str:
    if time_ms > math.floor(time_ms):  # rounding must not bring it back onto a note just before it
        time_ms = max(time_ms, math.floor(time_ms) + _TIME_STEP_MS)
    effects = 0 if starts_bar else _OMIT_BAR_LINE
    return f"{time_ms:.4f},{tempo.beat_ms:.15g},{tempo.beats_per_bar},2,0,30,1,{effects}"
