"""The open charts of one song, and what they share."""

import uuid
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from take0.chart import Chart
from take0.chart.sounds import BACKGROUND
from take0.charting.sets.files import readable, siblings
from take0.charting.work import Work
from take0.editing.document import Document, Step
from take0.editing.edits import Edit
from take0.editing.records import document_from
from take0.editing.retiming import retimed
from take0.files.text import folded
from take0.store.journal import Files
from take0.store.library.locate import Locator
from take0.store.paths import Paths
from take0.store.recent import RecentSong, note_recent

SONG_FIELDS = ("title", "artist", "title_romanized", "artist_romanized", "preview_ms")


def label_of(chart: Chart) -> str:
    return f"{chart.keys}K {chart.info.difficulty_name}".strip()


class ChartSet:
    """A song's charts, each with its own undo and journal.

    A step that changes one chart's grid or `SONG_FIELDS` is made in all the others too, whichever command made it.
    Undoing it in any of them undoes it in all. The cover and the audio are shared in the same way.
    """

    def __init__(self, first: Work, paths: Paths, warn: Callable[[str], object]) -> None:
        self.paths = paths
        self.works: list[Work] = []
        self.current = first
        self.beside: Work | None = None  # the chart that is shown next to the current one
        self.home = first.files.chart  # a chart's path that tells the set's folder; None until it has one
        self.keeps_beats = True  # whether notes followed their beats at the last change of timing
        self.drags_keep_beats: bool | None = None  # what the charter chose for dragged beat lines
        self._warn = warn
        self._id = uuid.uuid4().hex
        self._together: dict[Step, dict[Work, Step]] = {}  # each shared step, and its like in every chart
        self._sharing = False
        self._join(first)

    @property
    def unsaved(self) -> list[Work]:
        return [work for work in self.works if work.document.unsaved]

    def load_siblings(self, path: Path, chart: Chart) -> None:
        """Open the charts that belong with the one at `path`, except those that are open."""
        self.move_home(path)
        known = {work.files.chart for work in self.works}
        own = () if path in known else readable([path])
        for other_path, other in chain(own, siblings(path, chart)):
            if other_path not in known:
                files = Files(self.current.files.song, Locator().art(other_path, other.info), other_path)
                self.add(document_from(other), files).on_disk = other
        self.works.sort(key=lambda work: (work.chart.keys, len(work.chart.notes)))

    def move_home(self, path: Path | None) -> None:
        self.home = path
        for work in self.works:
            work.journal.note_set(self._id, path)

    def add(self, document: Document, files: Files) -> Work:
        model = self.current
        cover = model.cover if files.art == model.files.art else None
        work = Work(document, files, model.recording, self.paths, self._warn, known_cover=cover)
        self._join(work)
        return work

    def add_new(self, chart: Chart) -> Work:
        """Add a chart that has no file yet."""
        document = document_from(chart)
        document.mark_unsaved()
        return self.add(document, self.current.files._replace(chart=None))

    def remove(self, work: Work) -> None:
        """Close one chart. The last leaves an empty one, which holds the song's timing and names."""
        if len(self.works) == 1:
            self.add_new(emptied(work.chart, work.chart.keys, ""))
        work.close(with_song=False)
        self.works.remove(work)
        if self.current is work:
            self.show(self.works[0])
        if self.beside is work:
            self.beside = None

    def show(self, work: Work) -> None:
        if self.beside is work:
            self.beside = self.current if self.current in self.works else None
        self.current = work

    def named(self, keys: int, name: str) -> Work | None:
        alike = (work for work in self.works if folded(work.chart.info.difficulty_name) == folded(name))
        return next((work for work in alike if work.chart.keys == keys), None)

    def free_name(self, keys: int, name: str) -> str:
        """`name`, with a number after it if another chart has it."""
        names = chain([name], (f"{name} {number}".strip() for number in count(2)))
        return next(each for each in names if not self.named(keys, each))

    def note_recent(self) -> None:
        """Put the song first among the recent ones, if it has been saved."""
        work = self.current
        saved = [each for each in self.works if each.files.chart]
        if saved:
            path = work.files.chart or saved[0].files.chart
            labels = tuple(label_of(each.chart) for each in saved)
            md5 = work.recording.md5 if work.recording else ""
            note_recent(
                self.paths.data, RecentSong(str(path), work.title, work.chart.info.artist, labels, md5)
            )

    def fitted(self, chart: Chart, keep_beats: bool) -> Chart:
        """A chart from another time, with the song's timing and names of today."""
        song = self.current.chart
        if chart.grid != song.grid:
            chart = retimed(chart, song.grid, keep_beats)
        shared = {name: getattr(song.info, name) for name in SONG_FIELDS}
        return replace(chart, info=replace(chart.info, **shared))

    def close(self) -> None:
        for work in self.works:
            work.close()

    def _join(self, work: Work) -> None:
        self.works.append(work)
        work.in_set = self.works
        work.journal.note_set(self._id, self.home)
        work.document.on_step = partial(self._on_step, work)
        work.on_files = partial(self._share_files, work)

    def _others(self, work: Work) -> Iterable[Work]:
        return (other for other in self.works if other is not work)

    def _share_files(self, source: Work) -> None:
        for work in self._others(source):
            work.take_files_of(source)

    def _on_step(self, source: Work, step: Step) -> None:
        source.journal.step(step)
        before, after = step.before.chart, step.after.chart
        names = {
            name: getattr(after.info, name)
            for name in SONG_FIELDS
            if getattr(after.info, name) != getattr(before.info, name)
        }
        if self._sharing or not (names or before.grid != after.grid):
            return
        self._sharing = True
        try:
            self._share(source, step, names)
        finally:
            self._sharing = False

    def _share(self, source: Work, step: Step, names: dict[str, Any]) -> None:
        old_grid, grid = step.before.chart.grid, step.after.chart.grid
        undone = source.document.undone
        is_undo = bool(undone) and undone[-1].after is step.before and undone[-1].before is step.after
        original = undone[-1] if is_undo else step
        together = self._together.setdefault(original, {source: original})
        if grid != old_grid:
            self._learn_choice(source.chart, step)
        for work in self._others(source):
            document, own = work.document, together.get(work)
            if is_undo and document.done and document.done[-1] is own:
                document.undo()
            elif not is_undo and document.undone and document.undone[-1] is own:
                document.redo()
            else:
                changed = self._follow(document, step, names)
                if changed and not is_undo:
                    together[work] = document.done[-1]
                    self._together[document.done[-1]] = together
            document.selection = frozenset()

    def _follow(self, document: Document, step: Step, names: dict[str, Any]) -> bool:
        old_grid, grid = step.before.chart.grid, step.after.chart.grid
        chart, info = document.chart, replace(document.chart.info, **names)
        if grid == old_grid:
            return document.apply(step.label, info=info)
        if chart.grid == old_grid:
            return document.retime(step.label, grid, self.keeps_beats, info=info)
        # A chart that came with a grid of its own moves just as the song's notes do, so that all stay in step.
        moved = retimed(replace(chart, grid=old_grid, info=info), grid, self.keeps_beats)
        return become(document, step.label, moved)

    def _learn_choice(self, chart: Chart, step: Step) -> None:
        """See from a change of timing whether notes followed their beats. One that touches no note doesn't show."""
        removed, added = ({(note.time_ms, note.end_ms) for note in notes} for notes in step.edit)
        if added - removed:
            self.keeps_beats = True
        elif retimed(replace(chart, grid=step.before.chart.grid), chart.grid, True).notes != chart.notes:
            self.keeps_beats = False


def become(document: Document, label: str, chart: Chart) -> bool:
    """Make the document's chart into `chart`, in one step. Returns whether anything changed."""
    old = document.chart
    edit = Edit() if chart.notes is old.notes else Edit(frozenset(old.notes), frozenset(chart.notes))
    fields = {
        name: getattr(chart, name) for name in ("keys", "grid", "info", "sounds", "scroll", "has_scratch")
    }
    changed = document.apply(label, edit, takes=document.takes if chart.keys == old.keys else (), **fields)
    document.selection = frozenset()
    return changed


def emptied(chart: Chart, keys: int, name: str) -> Chart:
    """A new chart for the same song. Every keysound is still heard, since one with no note plays by itself."""
    info = replace(chart.info, difficulty_name=name, draft=False)
    if keys == chart.keys:
        return replace(chart, notes=(), info=info, modified=False)
    cues = tuple(sorted(cue._replace(lane=BACKGROUND) for cue in chart.sounds.cues))
    sounds = replace(chart.sounds, cues=cues)
    return replace(chart, keys=keys, notes=(), info=info, modified=False, sounds=sounds, has_scratch=False)
