"""take0-play --crypt."""

import argparse
import random
from dataclasses import replace

from take0.cli.overwriting import Kind, check_output
from take0.cli.program import add_flag, print_json
from take0.crypt.bots import AUTO_FLOORS, autoplay
from take0.crypt.replay import MAX_SEED, load_crypt_replay, save_crypt_replay
from take0.crypt.reports import result_json, survey
from take0.crypt.run import CryptReplay, CryptRun, judged
from take0.files.errors import Take0Error

MAX_FLOORS = 1000
_REPLAY = Kind("a readable crypt replay", lambda path: load_crypt_replay(path, 0))
_FRESH_SEEDS = 1_000_000  # short enough to tell a friend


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
    script = _script(arguments)
    if script is None or not arguments.headless:
        parser.error("--crypt needs --headless")
    report(arguments, judged(script), script.auto)
    return 0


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


def _script(arguments: argparse.Namespace) -> CryptReplay | None:
    """The presses that --auto or --replay ask for."""
    if arguments.auto:
        return autoplay(
            random.randrange(_FRESH_SEEDS) if arguments.seed is None else arguments.seed, arguments.floors
        )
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
