"""take0-make."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from take0.cli.make import check as make_check
from take0.cli.make import draft as make_draft
from take0.cli.make import record as make_record
from take0.cli.make import tempo as make_tempo
from take0.cli.make import transfer as make_transfer
from take0.cli.program import add_audio_buffer, add_code_page, new_parser, run_program
from take0.files.disk import file_size

if TYPE_CHECKING:
    from take0.app.navigator import Program


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-make", "Make Take 0 charts. A song or chart given with no command is opened.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    opener = commands.add_parser("open", help="set up a take for a song, or edit a chart (the default)")
    opener.add_argument("file", nargs="?", type=Path, metavar="FILE")
    add_audio_buffer(opener)
    add_code_page(opener)
    opener.set_defaults(run=_open)
    make_record.add_parser(commands)
    make_tempo.add_parser(commands)
    make_draft.add_parser(commands)
    make_transfer.add_parser(commands)
    make_check.add_parser(commands)
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or words[0] not in (*commands.choices, "-h", "--help", "--version"):
        words.insert(0, "open")
    return run_program(parser, lambda arguments: int(arguments.run(arguments)), words)


def _open(arguments: argparse.Namespace) -> int:
    if arguments.file and not os.path.isdir(arguments.file):
        file_size(arguments.file)

    from take0.app.window import run_window
    from take0.screens.make.home import HomeScreen

    def begin(program: "Program") -> None:
        studio = program.studio
        program.app.push(HomeScreen(studio))
        studio.offer_recovery(lambda: studio.open([arguments.file]) if arguments.file else None)

    run_window("Take 0 chart maker", begin, arguments.audio_buffer, arguments.code_page)
    return 0
