"""A chart as the text of a Quaver .qua file."""

import yaml

from take0.chart import Chart
from take0.formats.foreign import EXPORT_MARK
from take0.formats.scrolling import START_MS
from take0.formats.timing_points import tempo_points, time_text

USUAL_KEYS = (4, 7)  # older versions of Quaver open no others
_SIGNATURES = {3: "Triple", 4: "Quadruple"}  # any other is written as its number


def write(chart: Chart) -> str:
    """The text of a .qua file. `chart.info` names the song and the art."""
    info, changes = chart.info, chart.scroll.changes
    opening_speeds = [speed for time_ms, speed in changes if time_ms <= START_MS / 2]
    head = {
        "Description": EXPORT_MARK,
        "AudioFile": info.song_file,
        "SongPreviewTime": info.preview_ms or 0,
        "BackgroundFile": info.art_file,
        "MapId": -1,
        "MapSetId": -1,
        "Mode": f"Keys{chart.keys}",
        "Title": info.title,
        "Artist": info.artist,
        "Source": "",
        "Tags": info.tags,
        "Creator": info.author,
        "DifficultyName": info.difficulty_name,
        "BPMDoesNotAffectScrollVelocity": True,
        "InitialScrollVelocity": opening_speeds[-1] if opening_speeds else 1,
        "EditorLayers": [],
    }
    points = [
        f"- StartTime: {time_text(time_ms)}\n  Bpm: {tempo.bpm:.6f}\n"
        f"  Signature: {_SIGNATURES.get(tempo.beats_per_bar, tempo.beats_per_bar)}\n"
        + ("" if starts_bar else "  Hidden: true\n")
        for tempo, time_ms, starts_bar in tempo_points(chart.grid)
    ]
    velocities = [
        f"- StartTime: {time_text(time_ms)}\n  Multiplier: {speed:.9f}\n"
        for time_ms, speed in changes[len(opening_speeds) :]
    ]
    notes = [
        f"- StartTime: {note.time_ms}\n  Lane: {note.lane + 1}\n"
        + (f"  EndTime: {note.end_ms}\n" if note.is_hold else "")
        + "  KeySounds: []\n"
        for note in chart.notes
    ]
    lists = {"TimingPoints": points, "SliderVelocities": velocities, "HitObjects": notes}
    return yaml.safe_dump(head, allow_unicode=True, sort_keys=False, width=100_000) + "".join(
        f"{name}:\n{''.join(rows)}" if rows else f"{name}: []\n" for name, rows in lists.items()
    )
