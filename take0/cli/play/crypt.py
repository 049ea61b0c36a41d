"""take0-play --crypt."""

import argparse
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from take0.cli.overwriting import Kind, check_output
from take0.cli.program import add_flag, chosen_code_page, print_json, warn
from take0.crypt.bots import AUTO_FLOORS, autoplay
from take0.crypt.pulse import Pulse, playable_bpm
from take0.crypt.replay import MAX_SEED, load_crypt_replay, save_crypt_replay
from take0.crypt.reports import fresh_seed, result_json, survey
from take0.crypt.run import CryptReplay, CryptRun, judged
from take0.files.disk import file_size
from take0.files.errors import Take0Error
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.record import Record
from take0.store.paths import Paths

if TYPE_CHECKING:
    from take0.app.navigator import Program

MAX_FLOORS = 1000
_REPLAY = Kind("a readable crypt replay", lambda path: load_crypt_replay(path, 0))


class _Music(NamedTuple):
    label: str = ""
    records: tuple[Record, ...] = ()
    problems: Sequence[str] = ()


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("The crypt")
    add_flag(group, "--crypt", "play the dungeon crawl; it takes --seed, --song, --auto and --replay too")
    until = f"end the run on leaving floor N; --auto stops after {AUTO_FLOORS} by default"
    group.add_argument("--floors", type=int, metavar="N", help=until)
    group.add_argument("--survey", type=int, metavar="FLOORS", help="print the first floors of --seed")


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    _check_flags(parser, arguments)
    if arguments.survey:
        _print_survey(arguments)
        return 0
    if arguments.save_replay:
        check_output(arguments.save_replay, _REPLAY, arguments.force)
    if arguments.song and not arguments.song.is_dir():
        file_size(arguments.song)  # raises if it is missing
    if not arguments.headless:
        return _show(arguments)
    script = _bots_run(arguments, _music(arguments).records) if arguments.auto else _replay(arguments)
    assert script is not None  # --headless needs one
    report(arguments, judged(script), script.auto)
    return 0


def _show(arguments: argparse.Namespace) -> int:
    """Open the shelf. With a script or --json, nobody is there to choose, so the run starts at once."""
    from take0.app.window import run_window
    from take0.screens.crypt.shelf.pressing import Press
    from take0.screens.crypt.shelf.starting import ShelfChoices
    from take0.ui.widgets.jobs import run_job

    is_direct = arguments.json or arguments.auto or arguments.replay
    music = _music(arguments) if is_direct else _Music()
    replay = _replay(arguments)  # a bad one is told on the command line, before any window opens
    statuses: list[int] = []

    def finish(program: "Program", script: CryptReplay | None, run: CryptRun) -> None:
        if arguments.json and not (script or run.is_over):
            return
        try:
            report(arguments, judged(script) if script else run, bool(script and script.auto))
            statuses.append(0)
        except Take0Error as error:
            statuses.append(1)
            warn(error)
            program.app.warn(error.brief)

    def crawl(program: "Program", script: CryptReplay | None) -> None:
        order = CrawlOrder(
            script.seed if script else _seed(arguments),
            music.records,
            arguments.floors,
            script,
            music=music.label,
            on_finish=partial(finish, program, script),
            ends_program=arguments.json,
            on_retimed=Press(program.profile, program.paths.cache).remember,
        )
        program.app.push(program.crypt_screen(order))
        for problem in music.problems:
            program.app.warn(problem)

    def begin(program: "Program") -> None:
        if arguments.auto:
            plan = partial(_bots_run, arguments, music.records)
            run_job(program.app, "The bot is finding its way", plan, partial(crawl, program))
        elif is_direct:
            crawl(program, replay)
        else:
            on_finish = partial(finish, program, None)
            program.open_shelf(ShelfChoices(arguments.seed, arguments.floors, arguments.song, on_finish))

    for problem in music.problems:
        warn(problem)
    run_window("Take 0", begin, arguments.audio_buffer, arguments.code_page)
    if arguments.json and not statuses:
        raise Take0Error("the game was left before its end, so there is no result")
    return max(statuses, default=0)


def _music(arguments: argparse.Namespace) -> _Music:
    """The records of --song. Without a window, only the first counts, and no house tune stands in for it."""
    if not arguments.song:
        return _Music()
    from take0.screens.crypt.shelf.pressing import Press  # most runs need no audio to be read
    from take0.screens.crypt.shelf.sleeves import dropped_sleeve
    from take0.store.profile import Profile

    paths = Paths.from_environment()
    sleeve = dropped_sleeve([arguments.song], chosen_code_page(arguments.code_page))
    with closing(Profile(paths, warn)) as profile:
        press = Press(profile, paths.cache)
        if arguments.headless:
            return _Music(sleeve.label, (press.pressed(sleeve.sides[0], lambda _: None).record(),))
        return _Music(sleeve.label, *press.records(sleeve.sides, lambda _: None))


def _seed(arguments: argparse.Namespace) -> int:
    return fresh_seed() if arguments.seed is None else arguments.seed


def report(arguments: argparse.Namespace, run: CryptRun, auto: bool) -> None:
    """Print a finished run, and save its replay, as the flags ask."""
    result = result_json(run)
    if arguments.json:
        print_json(result)
    elif arguments.headless:
        ending = "Died on" if run.died else "Left" if run.is_over else "Stopped on"
        print(f"{ending} floor {result['floor']} of seed {run.seed}, after {run.beats:,} beats")
        parts = ", ".join(f"{name} {points:,}" for name, points in result["parts"].items())
        print(f"Score {result['score']:,} ({parts})")
    if arguments.save_replay:
        save_crypt_replay(run.replay(auto), arguments.save_replay)


def _check_flags(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> None:
    if arguments.path:
        parser.error("--crypt can't go with a PATH; give its music with --song")
    for name in (
        "art",
        "mod",
        "rate",
        "ruleset",
        "date",
        "stages",
        "intensity",
        "keys",
        "difficulty",
        "length",
    ):
        if getattr(arguments, name):
            parser.error(f"--crypt can't go with --{name}")
    for name in ("floors", "survey"):
        if (count := getattr(arguments, name)) is not None and not 1 <= count <= MAX_FLOORS:
            parser.error(f"--{name} should be 1 to {MAX_FLOORS}, not {count}")
    if abs(arguments.seed or 0) > MAX_SEED:
        parser.error(f"--seed should be at most {MAX_SEED}")
    if arguments.survey and arguments.seed is None:
        parser.error("--survey needs --seed")
    if arguments.survey and (arguments.auto or arguments.replay or arguments.save_replay):
        parser.error("--survey plays nothing, so it can't go with --auto, --replay or --save-replay")


def _bots_run(
    arguments: argparse.Namespace,
    records: Sequence[Record],
    progress: Callable[[float], None] = lambda share: None,
) -> CryptReplay:
    """The bot keeps to the first record's tempo. Each floor takes it some tenths of a second."""
    pulse = Pulse(0, 0, playable_bpm(records[0].bpm)) if records else None
    return autoplay(_seed(arguments), arguments.floors, pulse, progress)


def _replay(arguments: argparse.Namespace) -> CryptReplay | None:
    if not arguments.replay:
        return None
    replay = load_crypt_replay(arguments.replay, arguments.seed)
    if arguments.seed not in (None, replay.seed):
        raise Take0Error(f"it was played on seed {replay.seed}, which can't be changed", arguments.replay)
    return replace(replay, floors=arguments.floors or replay.floors)


def _print_survey(arguments: argparse.Namespace) -> None:
    floors = [survey(arguments.seed, number) for number in range(1, arguments.survey + 1)]
    if arguments.json:
        print_json(floors)
        return
    for floor in floors:
        print(f"Floor {floor['floor']}: {floor['dancer']}, {floor['bpm']} BPM", *floor["rows"], sep="\n")
        print(", ".join(thing["name"] for thing in floor["things"]), end="\n\n")
