"""A chart as the text of an osu!mania .osu file."""

from take0.chart import Chart
from take0.formats.osu.beatmap import HOLD


def write(chart: Chart, version: str, shift_ms: int) -> str:
    """The text of a .osu file. `version` names the difficulty, and `chart.info` the song and the art."""
    info, keys = chart.info, chart.keys
    lines = [
        "osu file format v14\n\n[General]",
        f"AudioFilename: {info.song_file}\nAudioLeadIn: 0",
        f"PreviewTime: {-1 if info.preview_ms is None else max(0, info.preview_ms + shift_ms)}",
        "Countdown: 0\nSampleSet: Soft\nMode: 3\n\n[Metadata]",
        f"Title:{info.title_romanized or info.title}\nTitleUnicode:{info.title}",
        f"Artist:{info.artist_romanized or info.artist}\nArtistUnicode:{info.artist}",
        f"Creator:{info.author or 'Take 0'}\nVersion:{version}\nBeatmapID:0\nBeatmapSetID:-1\n\n[Difficulty]",
        f"HPDrainRate:7\nCircleSize:{keys}\nOverallDifficulty:7\nApproachRate:5",
        "SliderMultiplier:1.4\nSliderTickRate:1\n\n[Events]",
        *([f'0,0,"{info.art_file}",0,0'] if info.art_file else []),
        "\n[TimingPoints]",
    ]
    for tempo in chart.grid.tempos:
        is_stop = tempo.bpm < 1 and len(chart.grid.tempos) > 1  # it would freeze osu!'s scroll
        if not is_stop:
            time_ms = tempo.time_ms + (-tempo.beat % 1) * tempo.beat_ms + shift_ms  # on to the next beat
            lines.append(f"{time_ms:.4f},{tempo.beat_ms:.12g},{tempo.beats_per_bar},2,0,30,1,0")
    lines.append("\n[HitObjects]")
    for note in chart.notes:
        kind = f"{HOLD},0,{note.end_ms + shift_ms}:" if note.is_hold else "1,0,"
        lines.append(f"{int((note.lane + 0.5) * 512 / keys)},192,{note.time_ms + shift_ms},{kind}0:0:0:0:")
    return "\n".join([*lines, ""]).replace("\n", "\r\n")
