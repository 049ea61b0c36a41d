"""take0-make open: the chart maker's window."""

import argparse
import os
from itertools import filterfalse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.cli.program import add_audio_buffer, add_code_page
from take0.files.disk import file_size

if TYPE_CHECKING:
    from take0.app.navigator import Program


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("open", help="set up a take for a song, or edit a chart (the default)")
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE")
    add_audio_buffer(parser)
    add_code_page(parser)
    parser.set_defaults(run=_open)


def _open(arguments: argparse.Namespace) -> int:
    for file in filterfalse(os.path.isdir, arguments.files):
        file_size(file)  # raises if it is missing

    from take0.app.window import run_window
    from take0.screens.make.home import HomeScreen

    def begin(program: "Program") -> None:
        studio = program.studio
        program.app.push(HomeScreen(studio))
        studio.offer_recovery(lambda: program.app.drop(arguments.files))

    run_window("Take 0 chart maker", begin, arguments.audio_buffer, arguments.code_page)
    return 0
