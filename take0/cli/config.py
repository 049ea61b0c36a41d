"""take0-config."""

import argparse
import difflib
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.cli import skins
from take0.cli.overwriting import BACKUP, add_force, check_output
from take0.cli.program import new_parser, print_json, run_program, warn
from take0.files.errors import Take0Error
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup, restore, write_backup
from take0.store.profile.scores_file import RESTORE_COMMAND
from take0.store.settings import table
from take0.store.settings.file import SettingsFile
from take0.store.settings.flash import read_flash_config
from take0.store.settings.looks import LOOKS
from take0.store.settings.model import folder_path
from take0.ui.input.bindings import job_in_a_song

if TYPE_CHECKING:
    from take0.app.navigator import Program


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-config", "Set up Take 0. With no arguments it opens the settings window.")
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    lines = [f"  {name:20}{table.SPECS[name].kind.allowed}" for name in table.LISTED]
    own = f"From speed to {list(LOOKS)[-1]}, a key mode can have its own value, as in: set 7k.speed 3.25"
    parser.epilog = "\n".join(["settings:", *lines, "", own])
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    show = commands.add_parser("show", help="print every setting")
    get = commands.add_parser("get", help="print one setting")
    get.add_argument("name", metavar="NAME")
    change = commands.add_parser("set", help="change one setting, as in: set keys.4 d f j k")
    change.usage = "%(prog)s NAME VALUE..."
    change.add_argument("name", metavar="NAME")
    change.add_argument("words", nargs=argparse.REMAINDER, metavar="VALUE")  # may start with a minus
    reset = commands.add_parser("reset", help="restore one default, or all but the song folders")
    reset.add_argument("name", nargs="?", metavar="NAME")
    flash = commands.add_parser("import", help="take speed, offset and keys from the Flash game")
    flash.add_argument("path", type=Path, metavar="FLASH_CONFIG")
    backup = commands.add_parser("export", help="write scores, progress and settings to one file")
    merge = commands.add_parser("merge", help="add those of another machine's file")
    for command in (backup, merge):
        command.add_argument("path", type=Path, metavar="FILE")
    add_force(backup)
    repair = commands.add_parser(
        "restore", help="repair the scores, and add what the game's own backups have"
    )
    repair.add_argument(
        "path", nargs="?", type=Path, metavar="FILE", help="a scores file to take from instead"
    )
    commands.add_parser("skins", help="list the skins, and what is wrong with any")
    osk = commands.add_parser("add-skin", help="convert an osu! skin, and put it on")
    osk.add_argument("path", type=Path, metavar="OSK")
    new = commands.add_parser("new-skin", help="write a built-in look as a skin to change, and put it on")
    new.add_argument("name", metavar="NAME")
    new.add_argument("--like", default="bars", metavar="LOOK", help="such as bars, circles or arrows")
    _add_board(commands.add_parser("board", help="sign in to a score board, and send runs to it"))
    paths = commands.add_parser("paths", help="print where things are kept")
    commands.add_parser("calibrate", help="measure the offset with a metronome")
    for command in (show, get, paths):
        command.add_argument("--json", action="store_true", help="print JSON")
    words = list(sys.argv[1:] if argv is None else argv)
    is_drop = bool(words) and words[0] not in commands.choices and all(map(os.path.exists, words))
    parser.set_defaults(dropped=[Path(word) for word in words] if is_drop else [])
    return run_program(parser, lambda arguments: _run(change, arguments), [] if is_drop else words)


def _add_board(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, about in (("sign-up", "make a name on a board"), ("sign-in", "use a name that you have")):
        signing = actions.add_parser(name, help=about)
        signing.epilog = "The password comes from a prompt, or from the first line of standard input."
        signing.add_argument("url", metavar="URL", help="the board's address")
        signing.add_argument("name", metavar="NAME")
    actions.add_parser("sign-out", help="send nothing more")
    status = actions.add_parser("status", help="print who is signed in, and how many runs wait")
    status.add_argument("--json", action="store_true", help="print JSON")
    actions.add_parser("send", help="send the runs that wait")
    actions.add_parser("post-bests", help="post your best run of each chart, and those of the crypt")


def _run(set_parser: argparse.ArgumentParser, arguments: argparse.Namespace) -> int:
    if arguments.command == "set" and not arguments.words:
        set_parser.error("a VALUE is needed after NAME")
    if arguments.command == "board":
        from take0.cli import score_board  # the other commands need nothing of the library or the network

        return score_board.run(arguments)
    if arguments.command in (None, "calibrate"):
        _open_window(arguments.command is not None, arguments.dropped)
    elif arguments.command == "paths":
        paths = Paths.from_environment()
        names = ("settings", "config", "data", "songs", "cache", "backups")
        _print({name: str(getattr(paths, name)) for name in names}, arguments.json)
    else:
        file = SettingsFile(Paths.from_environment())
        try:
            _use_file(file, arguments)
        finally:
            for notice in file.take_notices():
                warn(notice)
    return 0


def _use_file(file: SettingsFile, arguments: argparse.Namespace) -> None:
    match arguments.command:
        case "show":
            _print(table.listed(file.settings), arguments.json)
        case "get" if arguments.json:
            print_json(_in_effect(file, _known(arguments.name)))
        case "get":
            name = _known(arguments.name)
            print(_as_text(_in_effect(file, name), "\n" if name == "song_folders" else " "))
        case "set":
            name = _known(arguments.name)
            _store(file, {name: _value(name, arguments.words)})
        case "reset" if arguments.name is None:
            file.set_defaults(table.restored())
            file.save()
            print("The defaults are restored. Song folders are kept.")
        case "reset":
            _store(file, _default_of(file, _known(arguments.name)))
        case "export" | "merge" | "restore":
            with closing(Profile(Paths.from_environment(), warn)) as scores:
                _use_scores(scores, file, arguments)
        case "skins":
            skins.list_skins()
        case "add-skin":
            skins.add_skin(arguments.path, file)
        case "new-skin":
            skins.new_skin(arguments.name, arguments.like.lower(), file)
        case "import":
            values, skipped = read_flash_config(arguments.path)
            for error in skipped:
                warn(error)
            _store(file, values)


def _use_scores(scores: Profile, file: SettingsFile, arguments: argparse.Namespace) -> None:
    path, backups = arguments.path, scores.file.backups
    match arguments.command:
        case "export":
            check_output(path, BACKUP, arguments.force)
            print(f"{path}: {write_backup(path, scores, file, arguments.force):,} runs")
            if backups.on_offer:
                warn(f"Scores may be missing since a repair. {RESTORE_COMMAND} adds them from a backup.")
        case "merge":
            added, changes = merge_backup(path, scores, file.settings)
            print(f"New runs: {added:,}")
            _store(file, changes)
        case "restore":
            print(f"Restored runs: {restore(scores, path):,}")
            if not path:
                copies = backups.copies()
                print(f"Newest backup: {copies[0].path}" if copies else f"{backups.folder} has no backups.")


def _known(typed: str) -> str:
    name = typed.lower().replace("-", "_").replace("colour", "color")
    names = (*table.LISTED, *table.OWN_LOOKS)
    if name in names:
        return name
    close = difflib.get_close_matches(name, names, 1)
    advice = f"the nearest is {close[0]}" if close else f"the settings are {', '.join(table.LISTED)}"
    raise Take0Error(f'there is no setting "{typed}"; {advice}')


def _in_effect(file: SettingsFile, name: str) -> Any:
    """A setting's value. A key mode with no look of its own has the shared one."""
    if name in table.OWN_LOOKS:
        keys, look = table.OWN_LOOKS[name]
        return getattr(file.settings.for_mode(keys), look)
    return table.listed(file.settings)[name]


def _value(name: str, words: list[str]) -> object:
    if name == "song_folders":
        folders = [folder_path(word) for word in words if word]
        if missing := next((folder for folder in folders if not folder.is_dir()), None):
            raise Take0Error("this isn't a folder", missing)
        return [str(folder) for folder in folders]
    text = " ".join(words)
    if name.rpartition(".")[2] == "skin":
        return skins.skin_named(text)
    return "" if name == "audio_device" and text.lower() == "default" else text


def _default_of(file: SettingsFile, name: str) -> table.Values:
    """A setting's default. Lanes and their fever key go back together if one alone would clash."""
    defaults = table.defaults()
    _, _, keys = name.partition(".")
    if keys.isdigit() and table.fever_conflict(file.values | {name: defaults[name]}, int(keys)):
        return {each: defaults[each] for each in (f"keys.{keys}", f"fever.{keys}")}
    return {name: defaults[name]}


def _store(file: SettingsFile, values: table.Values) -> None:
    file.change(**values)
    stored = {name: _in_effect(file, name) for name in (*table.LISTED, *table.OWN_LOOKS) if name in values}
    _print(stored, as_json=False)
    for name, value in stored.items():
        for key in _as_text(value).split() if name[-1].isdigit() and not name.startswith("pad.") else ():
            if job := job_in_a_song(key):
                warn(f"In {name[-1]}K, {key} will no longer {job}.")


def _print(values: table.Values, as_json: bool) -> None:
    if as_json:
        print_json(values)
        return
    for name, value in values.items():
        print(f"{name} = {_as_text(value, ', ' if name == 'song_folders' else ' ')}".rstrip())


def _as_text(value: Any, between: str = " ") -> str:
    if isinstance(value, tuple):
        return between.join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _open_window(calibrate: bool, dropped: list[Path]) -> None:
    from take0.app.window import run_window

    def begin(program: "Program") -> None:
        program.app.push(program.calibration_screen() if calibrate else program.settings_screen())
        program.app.drop(dropped)

    run_window("Take 0 settings", begin)
