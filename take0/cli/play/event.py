"""take0-play --event."""

import argparse
from dataclasses import replace
from datetime import UTC, date, datetime, time

from take0.cli.play.terminal import Terminal, asked_conditions
from take0.cli.program import add_flag, print_json
from take0.files.jsonfile import JsonObject
from take0.modes.events import turn_at, utc_now
from take0.ways.event import EventPlay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_flag(parser, "--event", "play the current event, or with --json describe it")
    parser.add_argument("--date", type=_day, metavar="YYYY-MM-DD", help="the event of this UTC day")
    parser.add_argument(
        "--d", dest="date", type=_day, help=argparse.SUPPRESS
    )  # short for it before --difficulty


def run(parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    """Play or describe the event. Other mods or another rate set no event best."""
    event, following, starts, ends = turn_at(arguments.date or utc_now())
    conditions = asked_conditions(parser, arguments, event.conditions)
    facts: JsonObject = {"name": event.name, "about": event.about, "next": following.name}
    facts |= {"starts": f"{starts:%Y-%m-%dT%H:%M:%SZ}", "ends": f"{ends:%Y-%m-%dT%H:%M:%SZ}"}
    facts |= {"chart": event.chart_name, "mods": conditions.mods, "rate": conditions.rate}
    if arguments.json and not (arguments.auto or arguments.replay):
        if arguments.save_replay:
            parser.error("--event --json only describes the event; --save-replay needs --auto or --replay")
        print_json(facts)
        return 0
    terminal = Terminal(arguments, facts)
    flags = {"song": arguments.song, "art": arguments.art, "auto": arguments.auto}
    way = terminal.watching(replace(EventPlay.of(event), conditions=conditions, audience=terminal, **flags))
    if not (arguments.json or arguments.headless):
        return terminal.show(lambda program: program.play(way))
    if not arguments.json:
        print(f"{event.name}, until {ends:%Y-%m-%d} UTC")
    return terminal.judge(way)


def _day(text: str) -> datetime:
    try:
        if 1970 <= (day := date.fromisoformat(text)).year < 9999:
            return datetime.combine(day, time(), UTC)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} isn't a date from 1970 on, such as 2026-12-25")
