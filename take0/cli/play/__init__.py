"""take0-play."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from take0.chart import load
from take0.cli.make import draft as make_draft
from take0.cli.make.transfer import convert_aloud
from take0.cli.play import chapters as play_chapters
from take0.cli.play import course as play_course
from take0.cli.play import event as play_event
from take0.cli.play.terminal import Terminal, asked_conditions
from take0.cli.program import add_audio_buffer, add_code_page, new_parser, run_program, warn
from take0.files.disk import file_size
from take0.files.errors import Take0Error
from take0.formats.sources import walk
from take0.rules import Conditions, Replay, load_replay
from take0.rules.conditions import MODS
from take0.store.library.converting import CONVERTED_SUFFIXES
from take0.store.library.locate import AUDIO_SUFFIXES
from take0.store.paths import Paths
from take0.ways.free import FreePlay


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-play", "Play Take 0. With no arguments it opens its menu.")
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="a chart, a song folder, another game's chart or archive, or a song to draft",
    )
    parser.add_argument("--song", type=Path, metavar="FILE", help="the audio to play the chart with")
    parser.add_argument("--art", type=Path, metavar="FILE", help="the cover to show")
    script = parser.add_mutually_exclusive_group()
    script.add_argument("--auto", action="store_true", help="let the game play")
    script.add_argument("--replay", type=Path, metavar="FILE", help="play a replay's inputs")
    parser.add_argument(
        "--headless", action="store_true", help="judge --auto or --replay at once, with no window"
    )
    parser.add_argument("--json", action="store_true", help="print the result and exit when the run ends")
    parser.add_argument("--save-replay", type=Path, metavar="FILE", help="write the run's replay")
    parser.add_argument(
        "--mod", action="append", default=[], metavar="NAME", help=f"any of {', '.join(MODS)}"
    )
    parser.add_argument("--rate", type=float, metavar="X", help="0.5 to 2 in steps of 0.05")
    parser.add_argument("--seed", type=int, metavar="N", help="repeats a course, or the random mod's lanes")
    parser.add_argument(
        "--chapters",
        action="store_true",
        help="with --auto --headless: play through PATH's chapters, or the game's",
    )
    play_course.add_arguments(parser)
    play_event.add_arguments(parser)
    add_audio_buffer(parser)
    add_code_page(parser)
    return run_program(parser, lambda arguments: _run(parser, arguments), argv)


def _run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    if arguments.headless and not (arguments.auto or arguments.replay):
        parser.error("--headless needs --auto or --replay")
    if arguments.course + arguments.event + arguments.chapters > 1:
        parser.error("choose one of --course, --event and --chapters")
    if arguments.course:
        return play_course.run(parser, arguments)
    if arguments.event:
        return play_event.run(parser, arguments)
    if arguments.date:
        parser.error("--date needs --event")
    if arguments.chapters:
        if not (arguments.auto and arguments.headless):
            parser.error("--chapters needs --auto --headless")
        return play_chapters.run(arguments.path, arguments.json)
    for flag in ("song", "art", "replay", "headless"):
        if getattr(arguments, flag) and arguments.path is None:
            parser.error(f"--{flag} needs a PATH")
    terminal, path = Terminal(arguments), arguments.path
    way = FreePlay(
        song=arguments.song,
        art=arguments.art,
        conditions=asked_conditions(parser, arguments, Conditions()),
        auto=arguments.auto,
        audience=terminal,
    )
    if path and not os.path.isdir(path):
        file_size(path)
    if path is None or os.path.isdir(path) or path.suffix.lower() in (*AUDIO_SUFFIXES, *CONVERTED_SUFFIXES):
        if path is None or not (arguments.auto or arguments.json or arguments.replay):
            return terminal.show(lambda program: program.open_menu(way, path))
        path = _chart_for(path, arguments.replay and load_replay(arguments.replay), arguments.code_page)
    chosen = terminal.watching(replace(way, path=path))
    if arguments.headless:
        return terminal.judge(chosen)
    load(path)  # a bad chart is told on the command line, before any window opens
    return terminal.show(lambda program: program.open_way(chosen))


def _chart_for(path: Path, replay: Replay | None, code_page: str | None) -> Path:
    """The chart to play when nobody is there to choose: the one that the replay is for, else the first."""
    if path.suffix.lower() in AUDIO_SUFFIXES:
        return make_draft.into_library(path, code_page)
    charts = list(walk(path, (".note",))) if os.path.isdir(path) else []
    charts = charts or [
        chart.path for chart in convert_aloud([path], Paths.from_environment().songs, code_page).converted
    ]
    if not charts:
        raise Take0Error("it has no chart that can be played", path)
    if replay and replay.chart_hash:
        return next((chart for chart in charts if load(chart).note_hash == replay.chart_hash), charts[0])
    if len(charts) > 1:
        warn(f"{path} has {len(charts)} charts. Playing the first, {charts[0].name}.")
    return charts[0]
