"""Scores, progress and settings as one file, and merging it into another machine's."""

import base64
import json
import os
from pathlib import Path
from typing import Any

from take0.files.disk import MEGABYTE, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import as_number, encode, read_object
from take0.store.profile.scores import Scores, is_sound_run
from take0.store.settings import table
from take0.store.settings.model import DEFAULT_KEYS, Settings

FORMAT_VERSION = 1
MAX_FILE_BYTES = 512 * MEGABYTE
_KIND = "take0-backup"


def write_backup(path: Path, scores: Scores, settings: Settings) -> int:
    """Returns the number of runs."""
    runs = [[*row, base64.b64encode(replay).decode()] for *row, replay in scores.run_rows()]
    values = table.flattened(vars(settings))
    document = {
        "kind": _KIND,
        "version": FORMAT_VERSION,
        "settings": {name: values[name] for name in table.LISTED},
    }
    write_atomically(path, encode(json.dumps(document | {"marks": scores.mark_rows(), "runs": runs})))
    return len(runs)


def merge_backup(path: Path, scores: Scores, settings: Settings) -> tuple[int, table.Values]:
    """Adds its runs and marks, all or none. Returns the number of new runs, and the settings to change."""
    with blaming(path):
        document = read_object(path, "a Take 0 backup", MAX_FILE_BYTES)
        if document.get("kind") != _KIND:
            raise Take0Error("this isn't a Take 0 backup")
        if as_number(document.get("version"), "version") > FORMAT_VERSION:
            raise Take0Error("this backup is from a newer version of Take 0")
        try:
            runs = [(*row, base64.b64decode(replay)) for *row, replay in document["runs"]]
            own = {(kind, key): (value, date) for kind, key, value, date in scores.mark_rows()}
            marks = [tuple(row) for row in document["marks"] if _wins(row, own.get((row[0], row[1])))]
            changes = _settings_to_take(document["settings"], settings)
            if not all(map(is_sound_run, runs)):
                raise ValueError("a damaged run")
        except (
            KeyError,
            IndexError,
            TypeError,
            ValueError,
            AttributeError,
            OverflowError,
            RecursionError,
        ) as error:
            raise Take0Error("the backup is damaged, so nothing was merged") from error
    return scores.merge(runs, marks), changes


def _wins(row: list[Any], own: tuple[str, str] | None) -> bool:
    """The higher of two bests, this machine's own file paths and purchases, and else the later change."""
    kind, key, value, date = row
    f"{kind}{key}{value}{date}".encode()  # a lone surrogate can't be stored
    if not all(isinstance(text, str) for text in row):
        raise TypeError("a damaged mark")
    theirs = json.loads(value)
    if kind == "best" and not isinstance(theirs["rank"], list):
        raise TypeError("a damaged best")
    if own is None or kind in ("song_file", "purchase"):
        return own is None
    return bool(theirs["rank"] > json.loads(own[0])["rank"] if kind == "best" else date > own[1])


def _settings_to_take(stored: dict[str, Any], settings: Settings) -> table.Values:
    """Those that are still at their defaults here. A key mode's lanes and fever key go together."""
    own, defaults = table.flattened(vars(settings)), table.defaults()
    theirs = defaults | {
        name: table.SPECS[name].read(stored[name]) for name in table.LISTED if name in stored
    }
    groups = [[name] for name in table.LISTED if "." not in name and name != "song_folders"]
    groups += [
        [f"keys.{keys}", f"fever.{keys}"] for keys in DEFAULT_KEYS if not table.fever_conflict(theirs, keys)
    ]
    taken = {
        name: theirs[name]
        for group in groups
        if all(own[name] == defaults[name] for name in group)
        for name in group
    }
    taken["song_folders"] = tuple(
        dict.fromkeys([*settings.song_folders, *filter(os.path.exists, theirs["song_folders"])])
    )
    return {name: value for name, value in taken.items() if value != own[name]}
