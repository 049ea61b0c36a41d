"""take0-play."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from take0.chart import Chart, load
from take0.chart.model import short_hash
from take0.cli.make import draft as make_draft
from take0.cli.make.transfer import convert_aloud
from take0.cli.play import chapters as play_chapters
from take0.cli.play import course as play_course
from take0.cli.play import event as play_event
from take0.cli.program import add_audio_buffer, add_code_page, new_parser, print_json, run_program, warn
from take0.files.disk import file_size
from take0.files.errors import Take0Error, blaming
from take0.formats.sources import walk
from take0.rules import Conditions, Replay, Result, autoplay, judge_replay, load_replay, save_replay
from take0.rules.conditions import MODS
from take0.store.library.converting import CONVERTED_SUFFIXES
from take0.store.library.locate import AUDIO_SUFFIXES
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile

if TYPE_CHECKING:
    from take0.rules.run import Run
    from take0.screens.context import Context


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
        return play_event.run(arguments)
    if arguments.date:
        parser.error("--date needs --event")
    if arguments.chapters:
        if not (arguments.auto and arguments.headless):
            parser.error("--chapters needs --auto --headless")
        return play_chapters.run(arguments.path, arguments.json)
    for flag in ("song", "art", "replay", "headless"):
        if getattr(arguments, flag) and arguments.path is None:
            parser.error(f"--{flag} needs a PATH")
    try:
        rate = 1.0 if arguments.rate is None else arguments.rate
        arguments.conditions = Conditions.checked(arguments.mod, rate, (arguments.seed or 0) % 2**31)
    except Take0Error as error:
        parser.error(error.cause)
    replay = _replay(arguments) if arguments.replay else None
    path = arguments.path
    if path is None:
        return _play(arguments, None, None)
    if not os.path.isdir(path):
        file_size(path)
    if os.path.isdir(path) or path.suffix.lower() in (*AUDIO_SUFFIXES, *CONVERTED_SUFFIXES):
        if not (arguments.auto or arguments.json or replay):
            return _play(arguments, None, None)
        path = _chart_for(path, replay, arguments.code_page)
    chart = load(path)
    if replay:
        with blaming(arguments.replay):
            replay.check_fits(chart)
    return _judge(arguments, path, chart, replay) if arguments.headless else _play(arguments, path, replay)


def _replay(arguments: argparse.Namespace) -> Replay:
    """The flags' mods and rate serve for a replay that names none."""
    replay, asked = load_replay(arguments.replay), arguments.conditions
    own = replay.conditions
    if not own.labels:
        return replace(replay, conditions=replace(own, mods=asked.mods, rate=asked.rate, seed=asked.seed))
    if (arguments.mod and asked.mods != own.mods) or (arguments.rate and asked.rate != own.rate):
        raise Take0Error(
            f"it was played with {', '.join(own.labels)}, which can't be changed", arguments.replay
        )
    return replay


def _chart_for(path: Path, replay: Replay | None, code_page: str | None) -> Path:
    """When nobody is there to choose: the chart that the replay is for, else the first."""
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


def _judge(arguments: argparse.Namespace, path: Path, chart: Chart, replay: Replay | None) -> int:
    if chart.modified:
        warn(Take0Error("the notes were changed after the chart was sealed", path))
    settings_file = SettingsFile(Paths.from_environment())
    for notice in settings_file.take_notices():
        warn(notice)
    replay = replay or autoplay(chart, arguments.conditions)
    _report(
        arguments, judge_replay(chart, replay), replay.conditions, settings_file.settings.rank_counts_breaks
    )
    if arguments.save_replay:
        save_replay(replace(replay, chart_hash=chart.note_hash), arguments.save_replay)
    return 0


def _play(arguments: argparse.Namespace, chart_path: Path | None, replay: Replay | None) -> int:
    from take0.app.program import run_window
    from take0.app.start import start
    from take0.screens.make.studio import Studio
    from take0.screens.play.launch import Request

    statuses = []

    def begin(context: "Context") -> None:
        def report(run: "Run") -> None:
            _report(arguments, run.judge.result(), run.conditions, context.settings.rank_counts_breaks)
            statuses.append(0)
            try:
                if arguments.save_replay:
                    save_replay(run.replay(), arguments.save_replay)
            except Take0Error as error:
                warn(error)
                context.warn(error.brief)
                statuses.append(1)

        request = Request(
            song=arguments.song,
            art=arguments.art,
            auto=arguments.auto,
            replay=replay,
            conditions=arguments.conditions,
            report=report,
            quits=arguments.json,
        )
        start(context, request, Studio(context), chart_path, None if chart_path else arguments.path)

    run_window("Take 0", begin, arguments.audio_buffer, arguments.code_page)
    if arguments.json and not statuses:
        raise Take0Error("the run was left before its end, so there is no result")
    return max(statuses, default=0)


def _report(
    arguments: argparse.Namespace, result: Result, conditions: Conditions, rank_counts_breaks: bool
) -> None:
    if arguments.json:
        print_json(result.to_json(rank_counts_breaks) | {"mods": conditions.mods, "rate": conditions.rate})
    elif arguments.headless:
        counts = ", ".join(f"{count} {judgment.title()}" for judgment, count in result.counts.items())
        print(
            f"Rank {result.rank(rank_counts_breaks)}, score {result.score:,}, max combo {result.max_combo:,}"
        )
        print(f"Accuracy {result.accuracy:.2f}% ({result.accuracy_with_breaks:.2f}% with Breaks)")
        print(f"{counts}\nChart {short_hash(result.chart_hash)}")
