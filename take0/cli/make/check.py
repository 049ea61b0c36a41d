"""take0-make check: whether charts are valid, and match their hashes."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from take0.analysis.difficulty import difficulty_of
from take0.chart import Chart, notefile
from take0.cli.make.problems import ProblemFinder
from take0.cli.program import add_flag, print_json, warn, with_wildcards
from take0.files.disk import md5_of, read_bytes
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import JsonObject, as_text, parse_object
from take0.files.names import suffix_of
from take0.formats.sources import CONVERTED_SUFFIXES
from take0.store.library.locate import Locator
from take0.store.paths import Paths

_NOTE_HASH_WORDS = {"ok": "matches", "missing": "none stored", "mismatch": "DOESN'T MATCH"}
_SONG_HASH_WORDS = {**_NOTE_HASH_WORDS, "mismatch": "differs", "no song": "no song found to compare"}


def add_parser(subparsers: "argparse._SubParsersAction[Any]") -> None:
    summary = "validate charts and verify their hashes"
    parser = subparsers.add_parser("check", help=summary, description=f"{summary.capitalize()}.")
    parser.add_argument("charts", nargs="+", type=Path, metavar="CHART")
    parser.add_argument("--song", type=Path, metavar="FILE", help="compare SONG_HASH with this file")
    add_flag(parser, "--reseal", "store a fresh NOTE_HASH, and with --song a fresh SONG_HASH")
    add_flag(parser, "--json", "print an object, or a list for several charts")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    hash_of = cache(md5_of)  # charts often share a song
    finder = ProblemFinder()
    reports = []
    for path in with_wildcards(args.charts):
        report = _check(path, args.song, args.reseal, hash_of, finder)
        reports.append(report)
        if report["valid"] and not args.json:
            print(_described(report), flush=True)
        for sentence in (*report["errors"], *report["warnings"]):
            warn(sentence)
    if args.json:
        print_json(reports if len(reports) > 1 else reports[0])
    return 0 if all(report["ok"] for report in reports) else 1


def _check(
    path: Path, given_song: Path | None, reseals: bool, hash_of: Callable[[Path], str], finder: ProblemFinder
) -> JsonObject:
    errors: list[str] = []
    warnings: list[str] = []
    report = {"path": str(path), "ok": False, "valid": False, "errors": errors, "warnings": warnings}
    try:
        chart, sealed = _read(path)
    except Take0Error as error:
        errors.append(str(error))
        return report
    song = given_song or Locator().song(path, chart.info)
    song_hash = ""
    try:
        song_hash = hash_of(song) if song else ""
    except Take0Error as error:
        if given_song:
            errors.append(str(error))
        else:
            warnings.append(str(error))
    resealed = False
    new_song = bool(given_song) and song_hash != chart.info.song_hash.lower()
    if reseals and not errors and (chart.modified or not sealed or new_song):
        info = replace(chart.info, song_hash=song_hash) if new_song else chart.info
        try:
            notefile.save(replace(chart, info=info), path)
            chart = replace(chart, info=info, modified=False)
            sealed = resealed = True
        except Take0Error as error:
            errors.append(str(error))
    song_status = _song_status(chart.info.song_hash.lower(), song_hash)
    if chart.modified:
        errors.append(f"{path}: the notes don't match NOTE_HASH. If the change is meant, run check --reseal.")
    if song_status == "mismatch":
        warnings.append(f"{path}: SONG_HASH differs from {song}, so the chart may be out of sync.")
    if chart.sounds and (problem := _sounds_problem(chart, path)):
        warnings.append(f"{path}: {problem}.")
    warnings += finder.warnings(chart, path, song)
    outcome = {
        "ok": not errors,
        "valid": True,
        "note_hash_status": "mismatch" if chart.modified else "ok" if sealed else "missing",
        "song": str(song) if song else None,
        "song_hash_status": song_status,
        "resealed": resealed,
    }
    return report | _facts(chart) | outcome


def _read(path: Path) -> tuple[Chart, bool]:
    """The chart, and whether its file has a NOTE_HASH."""
    with blaming(path):
        data = read_bytes(path, notefile.MAX_FILE_BYTES)
        if suffix_of(path) in CONVERTED_SUFFIXES:
            raise Take0Error('only .note charts are checked, so run "take0-make convert" on it first')
        return notefile.loads(data), bool(as_text(parse_object(data, "a chart").get("NOTE_HASH")))


def _sounds_problem(chart: Chart, path: Path) -> str:
    from take0.live.keysounds import open_mix  # other charts are checked without loading the decoders

    try:
        return open_mix(chart, path, Paths.from_environment().cache, None).bank.problem
    except Take0Error as error:
        return error.cause


def _song_status(stored: str, actual: str) -> str:
    if not stored:
        return "missing"
    if not actual:
        return "no song"
    return "ok" if stored == actual else "mismatch"


def _facts(chart: Chart) -> JsonObject:
    return {
        "title": chart.info.title,
        "artist": chart.info.artist,
        "difficulty_name": chart.info.difficulty_name,
        "keys": chart.keys,
        "bpm": chart.bpm,
        "notes": len(chart.notes),
        "taps": len(chart.notes) - chart.hold_count,
        "holds": chart.hold_count,
        "notes_by_lane": [len(lane) for lane in chart.lanes],
        "keysounds": len(chart.sounds.files),
        "length_ms": chart.end_ms,
        "difficulty": difficulty_of(chart),
        "note_hash": chart.note_hash,
        "song_hash": chart.info.song_hash or None,
    }


def _described(report: JsonObject) -> str:
    minutes, seconds = divmod(report["length_ms"] // 1000, 60)
    verdict = "resealed" if report["resealed"] else "ok" if report["ok"] else "failed"
    sounds = f"  Keysounds  {report['keysounds']:,} files\n" if report["keysounds"] else ""
    return (
        f"{report['path']}: {verdict}\n"
        f"  Chart      {report['keys']} keys, {report['bpm']:g} BPM, {minutes}:{seconds:02}, difficulty "
        f"{report['difficulty']:.1f}\n"
        f"  Notes      {report['notes']:,} (taps {report['taps']:,}, holds {report['holds']:,})\n"
        f"{sounds}"
        f"  NOTE_HASH  {_NOTE_HASH_WORDS[report['note_hash_status']]}\n"
        f"  SONG_HASH  {_SONG_HASH_WORDS[report['song_hash_status']]}"
    )
