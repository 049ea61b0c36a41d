"""take0-play --course."""

import argparse
from collections.abc import Callable

from take0.cli.play.terminal import Terminal
from take0.cli.program import add_flag, print_json, warn
from take0.files.errors import Take0Error
from take0.modes.course import (
    DEFAULT_INTENSITY,
    DEFAULT_STAGES,
    MAX_STAGES,
    Ranges,
    autoplay_course,
    deal_course,
)
from take0.modes.curses import INTENSITIES
from take0.modes.spans import Span, parse_difficulties, parse_lengths
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("Course Challenge")
    add = group.add_argument
    add_flag(group, "--course", "play stages from the library on one HP bar")
    add("--stages", type=int, metavar="N", help=f"1 to {MAX_STAGES}; {DEFAULT_STAGES} by default")
    add("--intensity", type=int, metavar="N", help="1 (the default) to 5")
    add("--keys", type=int, choices=range(4, 9), metavar="K", help="the key mode, 4 to 8")
    add("--difficulty", metavar="LOW-HIGH", help="only charts in this range, such as 2-4.5 or 3-")
    add("--length", metavar="LOW-HIGH", help="such as 1:30-4:00 or 90-240; 0:30-6:00 by default")


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    stages = DEFAULT_STAGES if arguments.stages is None else arguments.stages
    intensity = arguments.intensity or DEFAULT_INTENSITY
    if not 1 <= stages <= MAX_STAGES:
        parser.error(f"--stages should be 1 to {MAX_STAGES}, not {stages}")
    if intensity not in INTENSITIES:
        parser.error(f"--intensity should be 1 to {INTENSITIES[-1]}, not {intensity}")
    if arguments.headless and not arguments.auto:
        parser.error("--course --headless needs --auto")
    for name in ("path", "song", "art", "replay", "save_replay", "mod", "rate"):
        if getattr(arguments, name, None):
            flag = "a PATH" if name == "path" else f"--{name.replace('_', '-')}"
            parser.error(f"--course can't go with {flag}")
    ranges = Ranges(
        _span(parser, "--difficulty", arguments.difficulty, parse_difficulties),
        _span(parser, "--length", arguments.length, parse_lengths),
    )
    if arguments.headless:
        _judge(arguments, stages, intensity, ranges)
        return 0
    from take0.screens.play.course.setup import CourseOrder

    terminal = Terminal(arguments)
    order = CourseOrder(stages, intensity, arguments.seed, arguments.keys, arguments.auto, terminal, ranges)
    return terminal.show(lambda program: program.app.push(program.course_screen(order)))


def _span(
    parser: argparse.ArgumentParser, flag: str, text: str | None, parse: Callable[[str], Span]
) -> Span | None:
    try:
        return None if text is None else parse(text)
    except Take0Error as error:
        parser.error(f"{flag} {error.cause}")


def _judge(arguments: argparse.Namespace, stages: int, intensity: int, ranges: Ranges) -> None:
    paths = Paths.from_environment()
    settings_file = SettingsFile(paths)
    for notice in settings_file.take_notices():
        warn(notice)
    settings = settings_file.settings
    library = Library(paths, warn)
    library.scan(settings.song_paths, arguments.code_page or settings.code_page)
    library.wait()
    course = deal_course(library.songs, stages, intensity, arguments.seed, arguments.keys, ranges=ranges)
    course.ruleset = arguments.ruleset or settings.ruleset
    autoplay_course(course)
    if arguments.json:
        print_json(course.to_json(settings.rank_counts_breaks))
        return
    print(f"Course {course.code}: {course.keys}K, intensity {intensity}, seed {course.seed}")
    for number, (stage, result) in enumerate(zip(course.stages, course.results, strict=False), 1):
        curse = stage.curse.name if stage.curse else "no curse"
        rank = result.rank(settings.rank_counts_breaks)
        print(f"{number}. {stage.entry.title} ({curse}): rank {rank}, score {result.score:,}, HP {result.hp}")
    ending = "Cleared" if course.cleared else "Failed"
    print(f"{ending}: score {course.score:,}, of which bonus {course.bonus:,}")
