"""Saving a set: which file each chart gets, and what is copied beside them."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from take0.chart import Chart
from take0.charting.sets.files import chart_bytes, suited
from take0.charting.sets.model import ChartSet, become
from take0.charting.work import Work, stamp_of
from take0.editing.records import chart_from, document_from
from take0.editing.retiming import retimed
from take0.files.bundled import bundled_folder
from take0.files.names import PICTURE_SUFFIXES, numbered, suffix_of
from take0.files.text import folded
from take0.store.journal import Files
from take0.store.library.locate import Locator, song_folder
from take0.store.library.song_folders import chart_name, copy_beside, song_name
from take0.store.paths import Paths
from take0.store.versions import Versions

_SAME_CHART_SHARE = 0.9  # a renamed chart is still the saved one if it has this much of that one's notes


class Placed(NamedTuple):
    work: Work
    path: Path
    leaves: Path | None = None  # its file under an old name, which goes once the new one is written


class Written(NamedTuple):
    work: Work
    files: Files
    chart: Chart


def is_ours(path: Path, paths: Paths) -> bool:
    """Whether a chart may be written where it is. Bundled ones, and those made from other games', may not."""
    not_ours = (bundled_folder() / "charts", paths.cache.resolve(), paths.versions.resolve())
    return not any(path.resolve().is_relative_to(folder) for folder in not_ours)


def is_untouched(work: Work) -> bool:
    """Whether the chart's file is as this editor last read or wrote it."""
    return stamp_of(work.files.chart) == work.stamp


def has_become_another(work: Work) -> bool:
    """Whether saving over its file would destroy a chart: it has other keys, or another name and other notes."""
    old, new = work.on_disk, work.chart
    if old is None or not old.notes:
        return False
    if old.keys != new.keys:
        return True
    if folded(old.info.difficulty_name) in ("", folded(new.info.difficulty_name)):
        return False
    notes = set(new.notes)
    kept = max(len(notes.intersection(each.notes)) for each in (old, retimed(old, new.grid, True)))
    return kept < _SAME_CHART_SHARE * len(old.notes)


def branch(charts: ChartSet, work: Work) -> None:
    """Part a chart from its file. What the file holds joins the set as a chart of its own."""
    path, old, stamp = work.files.chart, work.on_disk, work.stamp
    work.leave_file()
    if path and old and os.path.isfile(path):
        fitted = charts.fitted(old, charts.keeps_beats)
        document = document_from(fitted)
        if fitted != old:
            document.mark_unsaved()
        left = charts.add(document, work.files._replace(chart=path))
        left.on_disk, left.stamp = old, stamp


def adopt_copy(work: Work, charts: Mapping[Path, Chart]) -> bool:
    """If one of `charts` is a copy of this one, make that its file. Returns whether there was one."""
    own = work.chart
    for path, chart in charts.items():
        same_name = chart.info.difficulty_name == own.info.difficulty_name
        is_free = all(other is work or other.files.chart != path for other in work.in_set)
        if same_name and is_free and (chart.note_hash, chart.grid) == (own.note_hash, own.grid):
            work.mark_saved(work.files._replace(chart=path), chart)
            return True
    return False


def place(works: list[Work], folder: Path) -> list[Placed]:
    """Give each chart a file in `folder`: its own if that still suits it, or else one that is free."""
    placed: list[Placed] = []
    for work in works:
        chart, old = work.chart, work.on_disk
        own = work.files.chart if work.files.chart and work.files.chart.parent == folder else None
        wanted = own or folder / chart_name(chart)
        if own and old and chart_name(old) != chart_name(chart) and _is_named_for(own, old):
            wanted = folder / chart_name(chart)
        wanted = suited(wanted, chart)
        taken = {folded(each.path.name) for each in placed}
        if own and folded(wanted.name) == folded(own.name):  # on Windows, they are one file
            placed.append(Placed(work, own))
        else:
            free = (p for p in numbered(wanted) if folded(p.name) not in taken and not os.path.lexists(p))
            placed.append(Placed(work, next(free), own if is_untouched(work) else None))
    return placed


def _is_named_for(path: Path, chart: Chart) -> bool:
    stem = Path(chart_name(chart)).stem
    return path.stem == stem or path.stem.startswith(f"{stem} (")


def write(charts: ChartSet, placed: Placed) -> Written:
    """Write the song, keysounds and cover, and then the chart, so the library never lists it without them."""
    work, path, leaves = placed
    chart = chart_from(work.document)
    info, folder = chart.info, song_folder(path)
    song, art = work.files.song, work.files.art
    if song and work.recording:
        info = replace(info, song_hash=work.recording.md5)
        if Locator().song(path, info) != song:
            named = replace(info, song_file=song.name)
            found = Locator().song(path, named)
            # A loose chart may do without a copy, unless it would then play some other file.
            if found != song and (folder != path.parent or found):
                song = copy_beside(song, folder / song_name(song))
            info = replace(info, song_file=song.name)
    source = work.files.chart or charts.home
    if source and song_folder(source) != folder:
        for name, file in Locator().sound_files(source, chart.sounds.files).items():
            copy_beside(file, folder / name)
    if art and Locator().art(path, info) != art:
        suffix = suffix_of(art) if suffix_of(art) in PICTURE_SUFFIXES else ".jpg"
        art = art if art.parent == folder else copy_beside(art, folder / f"albumart{suffix}")
        info = replace(info, art_file=art.name)
    info = replace(info, draft=info.draft and not work.document.done)  # once edited, it is the charter's
    chart = replace(chart, info=info)
    versions = Versions(charts.paths.versions)
    versions.write(path, chart_bytes(chart))
    if leaves:
        versions.retire(leaves)
    return Written(work, Files(song, art, path), chart)


def delete(charts: ChartSet, work: Work) -> None:
    """Delete a chart's file. That and its unsaved notes are kept as versions."""
    versions, path = Versions(charts.paths.versions), work.files.chart
    if path:
        versions.retire(path)
    if work.document.unsaved and work.chart.notes and charts.home:
        name = suited(path, work.chart) if path else charts.home.with_name(chart_name(work.chart))
        versions.keep(name, chart_bytes(chart_from(work.document)))


def restore(charts: ChartSet, version: Chart, with_timing: bool) -> Work:
    """Put an earlier version in place of the chart of its name, as a step to undo, or else add it.

    `with_timing` brings its grid back too, for every chart. Otherwise its notes go on their beats in today's.
    """
    if with_timing:
        become(charts.current.document, "Restore timing", retimed(charts.current.chart, version.grid, True))
    chart = charts.fitted(version, keep_beats=True)
    work = charts.named(chart.keys, chart.info.difficulty_name)
    if work is None:
        return charts.add_new(chart)
    become(work.document, "Restore", document_from(chart).chart)
    return work
