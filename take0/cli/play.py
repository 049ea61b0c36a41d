"""take0-play."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from take0.chart import load
from take0.chart.model import short_hash
from take0.cli.program import add_audio_buffer, new_parser, print_json, run_program, warn
from take0.files.errors import Take0Error, blaming
from take0.rules import Replay, Result, autoplay, judge_replay, load_replay, save_replay

if TYPE_CHECKING:
    from take0.play.run import Run
    from take0.shell.context import Context


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-play", "Play Take 0. With no arguments it opens song select.")
    parser.add_argument("path", nargs="?", type=Path, metavar="PATH", help="a chart or a song folder")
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
    add_audio_buffer(parser)
    return run_program(parser, lambda arguments: _run(parser, arguments), argv)


def _run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    if arguments.headless and not (arguments.auto or arguments.replay):
        parser.error("--headless needs --auto or --replay")
    for flag in ("song", "art", "replay", "headless"):
        if getattr(arguments, flag) and arguments.path is None:
            parser.error(f"--{flag} needs a chart as PATH")
    if arguments.path is None or (arguments.path.is_dir() and not (arguments.headless or arguments.replay)):
        return _play(arguments, None)
    chart = load(arguments.path)
    replay = None
    if arguments.replay:
        replay = load_replay(arguments.replay)
        with blaming(arguments.replay):
            replay.check_fits(chart)
    if not arguments.headless:
        return _play(arguments, replay)
    if chart.modified:
        warn(Take0Error("the notes were changed after the chart was sealed", arguments.path))
    replay = replay or autoplay(chart)
    _report(arguments, judge_replay(chart, replay), Replay(replay.inputs, chart.note_hash))
    return 0


def _play(arguments: argparse.Namespace, replay: Replay | None) -> int:
    from take0.cli.windowed import run_window
    from take0.play.launch import Request, launch
    from take0.play.select import SelectScreen
    from take0.store.library import scan
    from take0.store.paths import bundled_folder

    finished = []

    def report(run: "Run") -> None:
        finished.append(run)
        _report(arguments, run.judge.result(), run.replay())

    def start(context: "Context") -> None:
        request = Request(
            path=arguments.path,
            song=arguments.song,
            art=arguments.art,
            auto=arguments.auto,
            replay=replay,
            report=report,
            quits=arguments.json,
        )
        if arguments.path and not arguments.path.is_dir():
            launch(context, request)
            return
        songs = scan(
            [arguments.path] if arguments.path else [bundled_folder() / "charts", context.paths.songs]
        )
        context.app.push(
            SelectScreen(context, songs, lambda chart: launch(context, replace(request, path=chart.path)))
        )

    run_window("Take 0", start, arguments.audio_buffer)
    if arguments.json and not finished:
        raise Take0Error("the run was left before its end, so there is no result")
    return 0


def _report(arguments: argparse.Namespace, result: Result, replay: Replay) -> None:
    if arguments.json:
        print_json(result.to_json())
    elif arguments.headless:
        counts = ", ".join(f"{count} {judgment.title()}" for judgment, count in result.counts.items())
        print(f"Rank {result.rank()}, score {result.score:,}, max combo {result.max_combo:,}")
        print(f"Accuracy {result.accuracy:.2f}% ({result.accuracy_with_breaks:.2f}% with Breaks)")
        print(f"{counts}\nChart {short_hash(result.chart_hash)}")
    if arguments.save_replay:
        save_replay(replay, arguments.save_replay)
