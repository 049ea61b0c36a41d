"""take0-make."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext

from take0.cli.make import check, draft, opening, record, tempo, transfer
from take0.cli.native import without_native_messages
from take0.cli.program import new_parser, run_program


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-make", "Make Take 0 charts. A song or chart given with no command is opened.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for module in (opening, record, tempo, draft, transfer, check):
        module.add_parser(commands)
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in (*commands.choices, "-h", "--help", "--version"):
        words.insert(0, "open")
    has_window = words[0] in ("open", "record")  # what SDL says as it crashes is the only clue there is
    with nullcontext() if has_window else without_native_messages():
        return run_program(parser, lambda arguments: int(arguments.run(arguments)), words)
