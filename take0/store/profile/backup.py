"""Scores, progress and settings as one file, and merging it into another machine's."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from take0.files.disk import MEGABYTE, file_size, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import as_number, read_object
from take0.store.profile import Profile
from take0.store.profile.records import Records, salvage
from take0.store.profile.runs import RunRow
from take0.store.profile.scores_file import run_count
from take0.store.profile.table import MarkRow
from take0.store.settings import table
from take0.store.settings.file import SettingsFile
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


def write_backup(path: Path, profile: Profile, file: SettingsFile, force: bool = False) -> int:
    """Write the file, and return the number of runs in it. It is written whole or not at all.

    Only `force` replaces a backup that has something which the profile lacks.
    """
    if file.is_unreadable:  # the defaults would pass for the player's settings
        raise Take0Error("can't be read, so nothing was exported", file.path)
    records = profile.file.everything()
    if not force:
        _require_no_loss(path, records)
    backup = _Backup(_KIND, FORMAT_VERSION, table.listed(file.settings), records.marks, records.runs)
    write_atomically(path, json.dumps(msgspec.to_builtins(backup)).encode())
    return len(backup.runs)


def is_backup(path: Path) -> bool:
    """Whether the file is a backup that this version can read."""
    with suppress(Take0Error):
        _read(path)
        return True
    return False


def merge_backup(path: Path, profile: Profile, settings: Settings) -> tuple[int, table.Values]:
    """Add a backup's records, all or none. Returns the number of new runs, and the settings to change."""
    backup = _read(path)
    with blaming(path):
        changes = _settings_to_take(backup.settings, settings)
    runs = [run._replace(replay=b"") if run.replay_is_damaged else run for run in backup.runs]
    return profile.merge(runs, backup.marks), changes


def restore(profile: Profile, source: Path | None = None) -> int:
    """Repair the scores, and add what they lack from a scores file, or else from the rolling backups.

    Nothing is taken away, and a damaged source gives what it still has. Returns the number of runs added.
    """
    sources = [source] if source else [copy.path for copy in profile.file.backups.copies()]
    profile.file.repair()
    added = 0
    for path in sources:
        file_size(path)
        with blaming(path):
            found = salvage(path)
        if source and not found.holdings():
            raise Take0Error('no scores were found in it. A file from "export" is added with "merge"', path)
        added += profile.merge(found.runs, found.marks)
    if not source:
        profile.file.backups.end_offer()
    return added


def _read(path: Path) -> _Backup:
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
        return backup


def _require_no_loss(path: Path, records: Records) -> None:
    try:
        old = _read(path)
    except Take0Error:
        return
    if lacking := Records(old.runs, old.marks).holdings() - records.holdings():
        runs = sum(1 for kind, *_ in lacking if kind == "run")
        what = run_count(runs) if runs else "replays or progress"
        advice = "Merge it first, or give --force"
        raise Take0Error(
            f"this backup has {what} that the game lacks, so it won't be overwritten. {advice}", path
        )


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
        if own[pad := f"pad.{keys}"] == defaults[pad]:
            taken[pad] = theirs[pad]
        second = f"second_keys.{keys}"
        is_free = not table.second_key_conflict(own | taken | {second: theirs[second]}, keys)
        if own[second] == defaults[second] and is_free:
            taken[second] = theirs[second]
    for name in table.OWN_LOOKS:
        if name in stored and own[name] is None:
            taken[name] = table.spec_of(name).read(stored[name])
    found_here = [folder for folder in theirs["song_folders"] if os.path.exists(folder_path(folder))]
    taken["song_folders"] = tuple(dict.fromkeys([*settings.song_folders, *found_here]))
    return {name: value for name, value in taken.items() if value != own[name]}
