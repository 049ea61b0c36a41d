"""A chart as the text of an osu!mania .osu file."""

import math
from collections.abc import Iterator

from anyascii import anyascii

from take0.chart import Chart, ChartInfo, Grid, Tempo
from take0.files.text import clean_line
from take0.formats.osu.beatmap import OWN_NAME_KEY
from take0.formats.osu.ending import HOLD
from take0.formats.osu.velocity import FASTEST, SLOWEST, base_bpm
from take0.formats.scrolling import START_MS
from take0.formats.timing_points import tempo_points, time_text

_FASTEST_BPM = 1e6
_INSTANT_MS = 0.001
_OMIT_BAR_LINE = 8  # among a timing point's effects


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
    version = ascii_name(version, f"{keys}K")
    lines = [
        "osu file format v14\n\n[General]",
        f"AudioFilename: {info.song_file}\nAudioLeadIn: 0",
        f"PreviewTime: {-1 if info.preview_ms is None else max(0, info.preview_ms + shift_ms)}",
        "Countdown: 0\nSampleSet: Soft\nMode: 3\n\n[Metadata]",
        f"Title:{title}\nTitleUnicode:{info.title}",
        f"Artist:{artist}\nArtistUnicode:{info.artist}",
        f"Creator:{info.author or 'Take 0'}\nVersion:{version}",
        *([f"{OWN_NAME_KEY}:{info.difficulty_name}"] if version != info.difficulty_name else []),
        *([f"Tags:{info.tags}"] if info.tags else []),
        "BeatmapID:0\nBeatmapSetID:-1\n\n[Difficulty]",
        f"HPDrainRate:7\nCircleSize:{keys}\nOverallDifficulty:7\nApproachRate:5",
        "SliderMultiplier:1.4\nSliderTickRate:1\n\n[Events]",
        *([f'0,0,"{info.art_file}",0,0'] if info.art_file else []),
        "\n[TimingPoints]",
    ]
    lines += _timing_points(chart, shift_ms)
    lines.append("\n[HitObjects]")
    for note in chart.notes:
        kind = f"{HOLD},0,{note.end_ms + shift_ms}:" if note.is_hold else "1,0,"
        lines.append(f"{int((note.lane + 0.5) * 512 / keys)},192,{note.time_ms + shift_ms},{kind}0:0:0:0:")
    return "\n".join([*lines, ""]).replace("\n", "\r\n")


def _timing_points(chart: Chart, shift_ms: int) -> Iterator[str]:
    """The tempos, and the velocities that turn osu!'s speed at each tempo into the chart's own."""
    speeds = dict(chart.scroll.changes)
    grid = _with_bursts(chart, _base_bpm(chart.grid, chart.end_ms, shift_ms))
    base = _base_bpm(grid, chart.end_ms, shift_ms)
    starts = {time_ms: (tempo, starts_bar) for tempo, time_ms, starts_bar in tempo_points(grid)}
    tempo, speed, velocity = grid.tempos[0], 1.0, 1.0
    for time_ms in sorted({*starts, *speeds}):
        speed = speeds.get(time_ms, speed)
        if time_ms in starts:
            (tempo, starts_bar), velocity = starts[time_ms], 1.0
            yield _point(tempo, time_ms + shift_ms, starts_bar)
        wanted = max(SLOWEST, min(FASTEST, speed * base / tempo.bpm))
        if time_ms > START_MS / 2 and not math.isclose(wanted, velocity, rel_tol=1e-5):
            velocity = wanted
            yield f"{time_text(time_ms + shift_ms)},{-100 / velocity:.10g},{tempo.beats_per_bar},2,0,30,0,0"


def _base_bpm(grid: Grid, end_ms: int, shift_ms: int) -> float:
    return base_bpm([(tempo.time_ms + shift_ms, tempo.bpm) for tempo in grid.tempos], end_ms + shift_ms)


def _with_bursts(chart: Chart, base: float) -> Grid:
    """The grid with a faster tempo wherever the notes move faster than a velocity can make them.

    It pauses for an instant at each note, which so keeps its BPM.
    """
    notes_ms: set[float] = {time_ms for note in chart.notes for time_ms in (note.time_ms, note.end_ms)}
    if min(notes_ms, default=math.inf) < (first_ms := chart.grid.tempos[0].time_ms):
        notes_ms.add(first_ms)  # the first tempo is also that of the notes before it
    speeds, own = dict(chart.scroll.changes), {tempo.time_ms: tempo for tempo in chart.grid.tempos}
    tempos, speed, is_bursting = [], 1.0, False
    for time_ms in sorted({*speeds, *own, *notes_ms, *(time_ms + _INSTANT_MS for time_ms in notes_ms)}):
        speed, tempo = speeds.get(time_ms, speed), chart.grid.tempo_at(time_ms)
        resumed = tempo._replace(time_ms=time_ms, beat=tempo.beat_at(time_ms) % tempo.beats_per_bar)
        is_too_fast = time_ms >= tempo.time_ms and speed * base > tempo.bpm * FASTEST * 1.001
        was_bursting, is_bursting = is_bursting, is_too_fast and time_ms not in notes_ms
        if is_bursting:
            tempos.append(resumed._replace(bpm=min(_FASTEST_BPM, speed * base)))
        elif was_bursting or time_ms in own:
            tempos.append(own.get(time_ms, resumed))
    return Grid(tuple(tempos))


def _point(tempo: Tempo, time_ms: float, starts_bar: bool) -> str:
    effects = 0 if starts_bar else _OMIT_BAR_LINE
    return f"{time_text(time_ms)},{tempo.beat_ms:.15g},{tempo.beats_per_bar},2,0,30,1,{effects}"
