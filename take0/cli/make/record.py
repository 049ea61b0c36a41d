"""take0-make record."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.chart.model import MAX_TIME_MS
from take0.cli.make.song_grid import add_song_and_grid, setup_from
from take0.cli.overwriting import CHART, add_force, check_output
from take0.cli.program import add_audio_buffer, number_from, warn
from take0.editing.take import NOTES_PER_BEAT, Quantizing
from take0.files.errors import Take0Error
from take0.store.journal import recoverable
from take0.store.paths import Paths

if TYPE_CHECKING:
    from take0.app.navigator import Program
    from take0.charting.work import Work
    from take0.screens.make.editor.screen import EditorScreen


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("record", help="start a take at once")
    add_song_and_grid(parser)
    add = parser.add_argument
    about = "snap presses to 1/N of a beat (default 4)"
    add(
        "--snap",
        "--notes-per-beat",
        dest="notes_per_beat",
        type=int,
        choices=NOTES_PER_BEAT,
        default=4,
        metavar="N",
        help=about,
    )
    about = "a hold must be longer (default 250)"
    add("--min-hold", type=number_from(0, MAX_TIME_MS), default=250, metavar="MS", help=about)
    add_audio_buffer(parser)
    add("-o", "--output", type=Path, metavar="OUT.note", help="write the chart and exit when the take ends")
    add_force(parser)
    parser.set_defaults(run=_record)


def _record(arguments: argparse.Namespace) -> int:
    from take0.app.window import run_window
    from take0.charting.work import Recording

    target = arguments.output.absolute() if arguments.output else None
    if target:
        check_output(target, CHART, arguments.force)
    paths = Paths.from_environment()
    recording = Recording.open(arguments.song, paths.cache)
    setup = setup_from(arguments, recording.song, recording.md5)
    setup = replace(setup, quantizing=Quantizing(arguments.notes_per_beat, round(arguments.min_hold)))
    recorded: list[Work] = []
    if next(recoverable(paths.data / "journals"), None):
        warn("Unsaved work from a crash is waiting. Start take0-make with no arguments to get it back.")

    def begin(program: "Program") -> None:
        def write(editor: "EditorScreen") -> None:
            if editor.work.chart.notes:
                editor.saver(program.app.request_quit).save()
            else:
                editor.charts.close()
                program.app.quit()

        recording.warn_of_damage(program.app.warn)
        if not program.sound.output.working:
            program.app.warn("There is no sound device, so this take runs without sound.")
        recorded.append(program.studio.record(recording, setup, write if target else None, target))

    run_window("Take 0 chart maker", begin, arguments.audio_buffer)
    saved = recorded[0].files.chart
    if target and not saved:
        raise Take0Error("not written, because the take had no notes or wasn't saved", arguments.output)
    if target and saved != target:
        warn(f"The chart was saved as {saved}.")
    return 0
