"""take0-make tempo: a song's BPM, beats and tempo map."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.cli.program import print_json, warn
from take0.files.jsonfile import JsonObject
from take0.store.paths import Paths

if TYPE_CHECKING:
    from take0.analysis.tempo.finder import TempoEstimate


def add_parser(subparsers: "argparse._SubParsersAction[Any]") -> None:
    summary = "find a song's BPM and first beat"
    parser = subparsers.add_parser("tempo", help=summary, description="Find a song's BPM and first beat.")
    parser.add_argument("song", type=Path, metavar="SONG")
    parser.add_argument("--json", action="store_true", help="print an object")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from take0.audio.song import Song
    from take0.charting.song_tempo import heard_tempo

    song = Song.open(args.song, Paths.from_environment().cache)
    if song.damage:
        warn(song.damage)
    estimate = heard_tempo(song, lambda share: None)
    if args.json:
        print_json(_report(estimate))
    elif estimate.bpm:
        print(_described(args.song, estimate), flush=True)
    if estimate.problem:
        warn(f"{args.song}: {estimate.problem}. Open it in take0-make and tap the beat with T.")
    return 0 if estimate.bpm else 1


def _report(estimate: "TempoEstimate") -> JsonObject:
    report: JsonObject = {
        "bpm": estimate.bpm,
        "beat_ms": estimate.beat_ms,
        "downbeat_ms": estimate.downbeat_ms,
        "confidence": estimate.confidence,
        "alternatives": [
            {"name": other.name, "bpm": other.bpm, "beat_ms": other.beat_ms}
            for other in estimate.alternatives
        ],
        "problem": estimate.problem or None,
        "swing": estimate.swing,
        "rival": estimate.rival.name if estimate.rival else None,
        "grid": [list(tempo) for tempo in estimate.grid.tempos] if estimate.bpm else [],
        "beats_ms": list(estimate.beats_ms),
    }
    return report if estimate.bpm else report | dict.fromkeys(("bpm", "beat_ms", "downbeat_ms", "swing"))


def _described(path: Path, estimate: "TempoEstimate") -> str:
    lines = [
        f"{path}: {estimate.bpm:.7g} BPM{', only a guess' if estimate.problem else ''}",
        f"  First beat   {estimate.beat_ms:g} ms",
        f"  Downbeat     {estimate.downbeat_ms:g} ms",
        f"  Confidence   {estimate.confidence:.0%}",
    ]
    if estimate.tempo.beats_per_bar != 4:
        lines.append(f"  Bars         {estimate.tempo.beats_per_bar} beats")
    if estimate.swing != 0.5:
        lines.append(f"  Swing        {estimate.swing:.0%}")
    if len(estimate.grid.tempos) > 1:
        for tempo in estimate.grid.tempos:
            minutes, seconds = divmod(round(max(0, tempo.time_ms) / 1000, 1), 60)
            lines.append(f"  From {f'{minutes:.0f}:{seconds:04.1f}':<7} {tempo.bpm:.7g} BPM")
    for other in estimate.alternatives:
        close = ", nearly as likely" if other == estimate.rival else ""
        lines.append(f"  Or {other.name:<9} {other.bpm:.7g} BPM from {other.beat_ms:g} ms{close}")
    return "\n".join(lines)
