"""Putting an imported chart among those that earlier imports left in its song folder.

Scores belong to a chart's notes. So other notes get a file of their own, and the same notes update theirs.
"""

import hashlib
import json
import os
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from take0.chart import Chart, load
from take0.chart.notefile import encoded
from take0.files.disk import write_atomically
from take0.files.errors import Take0Error
from take0.files.names import numbered, unused
from take0.store.library.song_folders import copy_beside

_SEAL = "IMPORT_HASH"  # of the chart as it was imported, which tells a newer source from the player's edits
_ROUNDING_MS = 2  # how far apart one note can be in two imports, once their shift is taken off


class Placed(NamedTuple):
    path: Path
    notice: str = ""


def place(chart: Chart, target: Path, claimed: Container[Path], played: Container[str]) -> Placed:
    """Save another game's chart at `target` or a numbered name, or update the one that is there.

    `claimed` are the files of this import's other charts, and `played` the note hashes that have scores.
    """
    earlier = dict(_charts_at(target, claimed))
    for path, old in earlier.items():
        if old.note_hash == chart.note_hash:
            return _update(path, old, chart)
    notice = "another version was already there, and it stays with its scores" if earlier else ""
    for path, old in earlier.items():
        if moved := _keysounded_like(old, chart):
            return add_extras(path, old, moved)
        if chart.info.song_hash and not old.info.song_hash and _is_shifted(old, chart):
            if old.note_hash not in played:
                return _update(path, old, chart)
            notice = f"{path.name}, which came without the song, stays for its scores but is out of time"
    path = unused(target)
    write_atomically(path, encoded(_sealed(chart)))
    return Placed(path, notice)


def place_own(chart: Chart, data: bytes, target: Path, claimed: Container[Path]) -> Placed:
    """Save a .note's own bytes, unless that chart is there. With no seal, it can only be added to."""
    for path, old in _charts_at(target, claimed):
        if _content(old) == _content(chart):
            return add_extras(path, old, replace(chart, info=old.info))
    path = unused(target)
    write_atomically(path, data)
    return Placed(path)


def copy_with_song(chart: Chart, folder: Path, name: str, claimed: Container[Path]) -> Path | None:
    """Where a chart that now comes without its song was imported with it: in `folder` or a numbered one."""
    for home in takewhile(os.path.lexists, numbered(folder, is_folder=True)):
        for path, old in _charts_at(home / name, claimed):
            if old.info.song_hash and _is_shifted(old, chart):
                return path
    return None


def _charts_at(target: Path, claimed: Container[Path]) -> Iterator[tuple[Path, Chart]]:
    """The charts at `target` and its numbered names. The player may have deleted any of them."""
    with suppress(OSError):
        for path in sorted(target.parent.iterdir(), key=lambda path: (len(path.name), path.name)):
            stem = path.stem.casefold().removeprefix(target.stem.casefold())
            is_numbered = stem.startswith(" (") and stem.endswith(")") and stem[2:-1].isdigit()
            if path.suffix == target.suffix and (not stem or is_numbered) and path not in claimed:
                with suppress(Take0Error):
                    yield path, load(path)


def add_extras(path: Path, old: Chart, new: Chart) -> Placed:
    """Give a chart the sounds, effects, tags and pack of `new`, which has the same notes. No seal covers them."""
    info = replace(old.info, tags=old.info.tags or new.info.tags, pack=old.info.pack or new.info.pack)
    if not info.song_hash:
        info = replace(info, song_file=info.song_file or new.info.song_file)
    chart = replace(
        old,
        info=info,
        sounds=new.sounds or old.sounds,
        scroll=new.scroll or old.scroll,
        has_scratch=new.has_scratch or old.has_scratch,
    )
    if chart != old and not old.modified:
        write_atomically(path, encoded(chart))
    return Placed(path)


def _keysounded_like(old: Chart, new: Chart) -> Chart | None:
    """`new` with its sounds and effects at the times of `old`, if that is the same chart without them.

    A chart that is all keysounds is in time wherever it starts, so the notes that have scores can stay.
    """
    if old.info.song_hash or new.info.song_file or not new.sounds or not _is_shifted(old, new):
        return None
    shift_ms = old.end_ms - new.end_ms
    moved = replace(new, sounds=new.sounds.shifted(shift_ms), scroll=new.scroll.shifted(shift_ms))
    return moved if not old.sounds or old.sounds == moved.sounds else None


def _update(path: Path, old: Chart, new: Chart) -> Placed:
    seal = old.info.unknown_keys.get(_SEAL)
    if seal == _seal_of(new):
        return add_extras(path, old, new)
    if not new.info.art_file:  # an update may come without the picture
        new = replace(new, info=replace(new.info, art_file=old.info.art_file))
    if _seal_of(new) in (seal, _seal_of(old)):
        return add_extras(path, old, new)
    notice = ""
    if seal != _seal_of(old):
        backup = copy_beside(path, path.with_name(f"{path.name}.old"))
        notice = f"it replaces a chart that you may have edited, which is kept as {backup.name}"
    write_atomically(path, encoded(_sealed(new)))
    return Placed(path, notice)


def _sealed(chart: Chart) -> Chart:
    return replace(chart, info=replace(chart.info, unknown_keys={_SEAL: _seal_of(chart)}))


def _seal_of(chart: Chart) -> str:
    details = {**vars(chart.info), **chart.info.unknown_keys, "unknown_keys": None, _SEAL: None}
    details |= {"tags": None, "pack": None}  # the same chart from another pack is no newer version
    if not chart.info.song_hash:
        details["song_file"] = None  # only the name of a song that is awaited
    given = {name: value for name, value in details.items() if value}  # so that a new field breaks no seal
    tempos = [list(map(float, tempo)) for tempo in chart.grid.tempos]
    return hashlib.sha256(json.dumps([chart.note_hash, tempos, given], sort_keys=True).encode()).hexdigest()[
        :16
    ]


def _content(chart: Chart) -> object:
    """What a charter's newer version may change. File names are left out, as packing changes them."""
    info = chart.info
    return chart.note_hash, chart.grid.tempos, info.preview_ms, info.author


def _is_shifted(old: Chart, new: Chart) -> bool:
    """Whether both have the same notes but for one shift in time, which may have pushed some before 0."""
    early, late = sorted((old, new), key=lambda chart: chart.end_ms)
    shift_ms = late.end_ms - early.end_ms
    for early_lane, late_lane in zip(early.lanes, late.lanes, strict=False):
        moved = [note for note in late_lane if note.time_ms >= shift_ms]
        if len(moved) != len(early_lane) or any(
            max(abs(b.time_ms - a.time_ms - shift_ms), abs(b.end_ms - a.end_ms - shift_ms)) > _ROUNDING_MS
            for a, b in zip(early_lane, moved, strict=True)
        ):
            return False
    return old.keys == new.keys
