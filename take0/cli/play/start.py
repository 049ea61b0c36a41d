"""What take0-play starts: the way of playing that its flags ask for."""

import argparse
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from take0.chart import load
from take0.cli.overwriting import REPLAY, check_output
from take0.cli.play import chapters, course, crypt, event
from take0.cli.play.terminal import Terminal, asked_conditions
from take0.cli.program import warn
from take0.cli.skins import add_skin
from take0.crypt.replay import load_crypt_replay
from take0.files.disk import file_size
from take0.files.errors import Take0Error
from take0.files.names import AUDIO_SUFFIXES, REPLAY_SUFFIXES, suffix_of
from take0.formats.sources import CONVERTED_SUFFIXES, refuse_sealed, walk
from take0.rules import Conditions, Replay, load_replay
from take0.rules.ruleset import CLASSIC
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile
from take0.store.skins import OSU_SKIN
from take0.ways.free import FreePlay


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    if arguments.headless and not (arguments.auto or arguments.replay):
        parser.error("--headless needs --auto or --replay")
    if [arguments.course, arguments.event, arguments.chapters, arguments.crypt].count(True) > 1:
        parser.error("choose one of --course, --event, --chapters and --crypt")
    has_chooser = not (arguments.auto or arguments.json or arguments.replay)
    if arguments.more_paths and (not has_chooser or arguments.course or arguments.event):
        parser.error("several PATHs can only be opened in song select")
    if (
        has_chooser
        and not arguments.more_paths
        and arguments.path
        and _is_replay(arguments.path, load_crypt_replay)
    ):
        arguments.crypt, arguments.replay, arguments.path = True, arguments.path, None
    if arguments.crypt:
        return crypt.run(parser, arguments)
    for flag in ("floors", "survey"):
        if getattr(arguments, flag) is not None:
            parser.error(f"--{flag} needs --crypt")
    if arguments.course:
        return course.run(parser, arguments)
    for flag in ("difficulty", "length"):
        if getattr(arguments, flag) is not None:
            parser.error(f"--{flag} needs --course")
    if arguments.save_replay:
        check_output(arguments.save_replay, REPLAY, arguments.force)
    if arguments.event:
        return event.run(parser, arguments)
    if arguments.date:
        parser.error("--date needs --event")
    if arguments.chapters:
        if not (arguments.auto and arguments.headless):
            parser.error("--chapters needs --auto --headless")
        if arguments.ruleset not in (None, CLASSIC):
            parser.error("chapters are always judged by --ruleset classic")
        return chapters.run(arguments.path, arguments.json)
    for flag in ("song", "art", "replay", "headless"):
        if getattr(arguments, flag) and arguments.path is None:
            parser.error(f"--{flag} needs a PATH")
    path = arguments.path
    terminal = Terminal(arguments)
    conditions = asked_conditions(parser, arguments, Conditions())
    way = FreePlay(
        song=arguments.song, art=arguments.art, conditions=conditions, auto=arguments.auto, audience=terminal
    )
    if has_chooser and path and not arguments.more_paths and suffix_of(path) == OSU_SKIN:
        add_skin(path, SettingsFile(Paths.from_environment()))
        path = None
    paths = [path, *arguments.more_paths] if path else []
    for file in filterfalse(os.path.isdir, paths):
        file_size(file)  # raises if it is missing
        refuse_sealed(file)
    if len(paths) != 1 or (has_chooser and (_needs_choice(path) or _is_replay(path))):
        return terminal.show(lambda program: program.open_menu(way, *paths))
    if _needs_choice(path):
        path = _chart_for(path, arguments.replay and load_replay(arguments.replay), arguments.code_page)
    chosen = terminal.watching(replace(way, path=path))
    if arguments.headless:
        return terminal.judge(chosen)
    load(path)  # a bad chart is told on the command line, before any window opens
    return terminal.show(lambda program: program.open_way(chosen))


def _needs_choice(path: Path) -> bool:
    """Whether charts must first be found in `path`, or made from it."""
    return os.path.isdir(path) or suffix_of(path) in (*AUDIO_SUFFIXES, *CONVERTED_SUFFIXES)


def _is_replay(path: Path, load_as: Callable[[Path], object] = load_replay) -> bool:
    """The content decides, because a chart may be named .json too."""
    with suppress(Take0Error):
        return suffix_of(path) in REPLAY_SUFFIXES and bool(load_as(path))
    return False


def _chart_for(path: Path, replay: Replay | None, code_page: str | None) -> Path:
    """The chart to play when nobody is there to choose: the one that the replay is for, else the first."""
    if suffix_of(path) in AUDIO_SUFFIXES:
        from take0.cli.make.draft import into_library  # most starts need nothing of the editor

        return into_library(path, code_page)
    charts = list(walk(path, (".note",))) if os.path.isdir(path) else []
    if not charts:
        from take0.cli.make.transfer import convert_aloud

        report = convert_aloud([path], Paths.from_environment().songs, code_page)
        charts = [chart.path for chart in report.converted]
    if not charts:
        raise Take0Error("it has no chart that can be played", path)
    if replay and replay.chart_hash:
        return next((chart for chart in charts if load(chart).note_hash == replay.chart_hash), charts[0])
    if len(charts) > 1:
        warn(f"{path} has {len(charts)} charts. Playing the first, {charts[0].name}.")
    return charts[0]
