"""Scores, progress and settings as one file, and merging it into another machine's."""

import json
import os
from pathlib import Path
from typing import Any

import msgspec

from take0.files.disk import MEGABYTE, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import as_number, read_object
from take0.store.profile import Profile
from take0.store.profile.runs import RunRow
from take0.store.profile.table import MarkRow
from take0.store.settings import table
from take0.store.settings.model import DEFAULT_KEYS, Settings, folder_path

FORMAT_VERSION = 1
MAX_FILE_BYTES = 512 * MEGABYTE
_KIND = "take0-backup"


class _Backup(msgspec.Struct):
    kind: str
    version: float
    settings: dict[str, Any]
    marks: list[MarkRow]
    runs: list[RunRow]


def write_backup(path: Path, profile: Profile, settings: Settings) -> int:
    """Write the file, and return the number of runs in it."""
    backup = _Backup(_KIND, FORMAT_VERSION, table.listed(settings), profile.mark_rows(), profile.runs.rows())
    write_atomically(path, json.dumps(msgspec.to_builtins(backup)).encode())
    return len(backup.runs)


def merge_backup(path: Path, profile: Profile, settings: Settings) -> tuple[int, table.Values]:
    """Add a backup's records, all or none. Returns the number of new runs, and the settings to change."""
    with blaming(path):
        document = read_object(path, "a Take 0 backup", MAX_FILE_BYTES)
        if document.get("kind") != _KIND:
            raise Take0Error("this isn't a Take 0 backup")
        if as_number(document.get("version"), "version") > FORMAT_VERSION:
            raise Take0Error("this backup is from a newer version of Take 0")
        try:
            backup = msgspec.convert(document, _Backup)
            for mark in backup.marks:
                json.loads(mark.value)
            if not all(row.to_run() for row in backup.runs):
                raise ValueError("a run is damaged")
        except (ValueError, RecursionError) as error:
            raise Take0Error("the backup is damaged, so nothing was merged") from error
        changes = _settings_to_take(backup.settings, settings)
    return profile.merge(backup.runs, backup.marks), changes


def _settings_to_take(stored: dict[str, Any], settings: Settings) -> table.Values:
    """The backup's settings that are still at their defaults here, and its song folders that exist here."""
    own, defaults = table.flattened(vars(settings)), table.defaults()
    found = {name: table.SPECS[name].read(stored[name]) for name in table.LISTED if name in stored}
    theirs = defaults | found
    taken = {name: theirs[name] for name in table.LISTED if "." not in name and own[name] == defaults[name]}
    for keys in DEFAULT_KEYS:
        pair = f"keys.{keys}", f"fever.{keys}"  # taken together, or one key might get two jobs
        if all(own[name] == defaults[name] for name in pair) and not table.fever_conflict(theirs, keys):
            taken |= {name: theirs[name] for name in pair}
    found_here = [folder for folder in theirs["song_folders"] if os.path.exists(folder_path(folder))]
    taken["song_folders"] = tuple(dict.fromkeys([*settings.song_folders, *found_here]))
    return {name: value for name, value in taken.items() if value != own[name]}
