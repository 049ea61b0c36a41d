"""take0-play."""

from collections.abc import Sequence
from pathlib import Path

from take0.cli.overwriting import add_force
from take0.cli.play import course, crypt, event, start
from take0.cli.program import add_audio_buffer, add_code_page, add_flag, new_parser, run_program
from take0.rules.conditions import MODS
from take0.rules.ruleset import RULESETS


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-play", "Play Take 0. With no arguments it opens its menu.")
    add = parser.add_argument
    playable = "a chart, a song folder, another game's chart or archive, or a song to draft"
    add("path", nargs="?", type=Path, metavar="PATH", help=playable)
    add("more_paths", nargs="*", type=Path, metavar="MORE", help="others to open with it, as in a drop")
    add("--song", type=Path, metavar="FILE", help="the audio to play the chart with")
    add("--art", type=Path, metavar="FILE", help="the cover to show")
    script = parser.add_mutually_exclusive_group()
    add_flag(script, "--auto", "let the game play")
    script.add_argument("--replay", type=Path, metavar="FILE", help="play a replay's inputs")
    add_flag(parser, "--headless", "judge --auto or --replay at once, with no window")
    add_flag(parser, "--json", "print the result and exit when the run ends")
    add("--save-replay", type=Path, metavar="FILE", help="write the run's replay")
    add_force(parser)
    add("--mod", action="append", default=[], metavar="NAME", help=f"any of {', '.join(MODS)}")
    add("--rate", type=float, metavar="X", help="0.5 to 2 in steps of 0.05")
    rules = "judge by these rules, whatever the setting or the replay says"
    add("--ruleset", type=str.lower, choices=RULESETS, help=rules)
    add("--seed", type=int, metavar="N", help="repeats a course, a crypt, or the random mod's lanes")
    add_flag(parser, "--chapters", "with --auto --headless: play through PATH's chapters, or the game's")
    course.add_arguments(parser)
    event.add_arguments(parser)
    crypt.add_arguments(parser)
    add_audio_buffer(parser)
    add_code_page(parser)
    return run_program(parser, lambda arguments: start.run(parser, arguments), argv)
