"""take0-play --event."""

import argparse
from datetime import UTC, date, datetime, time
from typing import TYPE_CHECKING

from take0.chart import load
from take0.cli.program import print_json
from take0.modes.events import turn_at, utc_now
from take0.rules import autoplay, judge_replay

if TYPE_CHECKING:
    from take0.screens.context import Context


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--event", action="store_true", help="play the current event, or with --json describe it"
    )
    parser.add_argument("--date", type=_day, metavar="YYYY-MM-DD", help="the event of this UTC day")


def run(arguments: argparse.Namespace) -> int:
    event, following, starts, ends = turn_at(arguments.date or utc_now())
    if not (arguments.json or arguments.headless):
        from take0.app.program import run_window
        from take0.screens.menu import play_event
        from take0.screens.play.launch import Request

        def begin(context: "Context") -> None:
            play_event(context, event, Request(auto=arguments.auto))

        run_window("Take 0", begin, arguments.audio_buffer, arguments.code_page)
        return 0
    report: dict[str, object] = {"name": event.name, "about": event.about, "next": following.name}
    report |= {"starts": f"{starts:%Y-%m-%dT%H:%M:%SZ}", "ends": f"{ends:%Y-%m-%dT%H:%M:%SZ}"}
    report |= {"chart": event.chart_name, "mods": event.conditions.mods, "rate": event.conditions.rate}
    if arguments.auto:
        chart = load(event.chart)
        report |= judge_replay(chart, autoplay(chart, event.conditions)).to_json()
    if arguments.json:
        print_json(report)
    else:
        print(f"{event.name}, until {ends:%Y-%m-%d} UTC: autoplay scores {report['score']:,}")
    return 0


def _day(text: str) -> datetime:
    try:
        if 1970 <= (day := date.fromisoformat(text)).year < 9999:
            return datetime.combine(day, time(), UTC)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} isn't a date from 1970 on, such as 2026-12-25")
