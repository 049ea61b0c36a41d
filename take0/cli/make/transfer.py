"""take0-make convert and export."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from take0.cli.overwriting import EXPORT, add_force, check_output
from take0.cli.program import add_code_page, chosen_code_page, print_json, warn, with_wildcards
from take0.files.errors import Take0Error
from take0.formats.sources import walk
from take0.store.library.converting import Report, convert
from take0.store.paths import Paths
from take0.store.profile import Profile


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("convert", help="convert osu!mania, StepMania, Quaver and BMS charts")
    add = parser.add_argument
    add("sources", nargs="+", type=Path, metavar="SOURCE", help="a chart, an archive or a folder")
    add("-o", "--output", type=Path, metavar="DIR", help="by default, the library's song folder")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    add_code_page(parser)
    parser.set_defaults(run=_convert)
    parser = commands.add_parser("export", help="pack charts with their song for Take 0 or another game")
    parser.add_argument("sources", nargs="+", type=Path, metavar="CHART", help="a chart or a song folder")
    about = "a .zip for Take 0, .osz for osu!mania, .qp or .qua for Quaver, .smzip or .sm for StepMania"
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help=about)
    add_force(parser)
    parser.set_defaults(run=_export)


def convert_aloud(sources: Sequence[Path], target: Path, code_page: str | None) -> Report:
    """Convert charts, with progress on a terminal, and warnings and skips on standard error."""
    from take0.audio.song import song_problem

    paths = Paths.from_environment()
    with closing(Profile(paths, warn)) as profile:
        played = set(profile.runs.last_played())
    check = partial(song_problem, cache=paths.cache)
    report = convert(sources, target, _show_progress, chosen_code_page(code_page), played, check)
    for chart in report.converted:
        for warning in chart.warnings:
            warn(Take0Error(f"{chart.name}: {warning}", chart.source))
    for skip in report.skipped:
        warn(f"Skipped {skip.error()}")
    return report


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        line = f"\rConverting: {share:.0%}" if share < 1 else f"\r{' ' * 16}\r"
        print(line, end="", file=sys.stderr, flush=True)


def _convert(arguments: argparse.Namespace) -> int:
    target = arguments.output or Paths.from_environment().songs
    report = convert_aloud(with_wildcards(arguments.sources), target, arguments.code_page)
    if arguments.json:
        converted = [
            chart._asdict() | {"source": str(chart.source), "path": str(chart.path)}
            for chart in report.converted
        ]
        skipped = [skip._asdict() | {"source": str(skip.source)} for skip in report.skipped]
        print_json({"converted": converted, "skipped": skipped})
    else:
        for chart in report.converted:
            changes = "".join(f"; {what}: {count:,}" for what, count in chart.changes.items())
            print(f"{chart.path}: {chart.keys}K, {chart.notes:,} notes{changes}")
        print(f"{len(report.converted):,} converted, {len(report.skipped):,} skipped")
    return 0 if report.converted else 1


def _export(arguments: argparse.Namespace) -> int:
    from take0.charting.exporting import export

    check_output(arguments.output, EXPORT, arguments.force)
    charts = []
    for source in with_wildcards(arguments.sources):
        if not (found := list(walk(source, (".note",)))):
            raise Take0Error("it is missing, or has no charts", source)
        charts += found
    paths = Paths.from_environment()
    with closing(Profile(paths, warn)) as scores:
        for warning in export(charts, arguments.output, paths.cache, scores.song_files):
            warn(warning)
    print(f"{arguments.output}: {len(charts)} {'chart' if len(charts) == 1 else 'charts'}")
    return 0
