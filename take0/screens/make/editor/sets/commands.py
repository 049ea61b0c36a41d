"""The editor's commands for the set: switch, add, rename, delete, save as and restore."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from take0.analysis.difficulty import difficulty_of
from take0.chart import Chart
from take0.charting.sets import writing
from take0.charting.sets.files import belong_together, readable
from take0.charting.sets.model import ChartSet, label_of
from take0.charting.work import Work, note_count
from take0.files.names import PICTURE_SUFFIXES
from take0.screens.make.editor.note_commands import Clipboard
from take0.screens.make.editor.saving import Saver
from take0.screens.make.editor.sets.forms import NameDialog, NewChartDialog, SongDialog
from take0.screens.make.editor.sets.lists import ChartList, Entry
from take0.store.versions import Version, Versions
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Charts, Menu
from take0.ui.input.commands import Command
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.jobs import Progress, run_job
from take0.ui.widgets.picker import Picker

_NOT_OURS = (
    f"This chart came with the game, or is in another game's folder. {Menu.SAVE} puts a copy in your library."
)


@dataclass(frozen=True)
class SetCommands:
    """They work on the set's current chart. `show` puts another in the editor, and `draft` drafts into that."""

    app: App
    charts: ChartSet
    saver: Saver
    clipboard: Clipboard
    show: Callable[[Work], object]
    draft: Callable[[], object]

    def commands(self) -> list[Command]:
        return [
            Command(Charts.LIST, "The song's charts", self.list_charts, hint=False),
            Command(Charts.NEXT, "Next, previous chart", partial(self._step, 1), hint=False),
            Command(Charts.PREVIOUS, "Next, previous chart", partial(self._step, -1), hint=False),
            Command(Charts.BESIDE, "Show a chart beside", self._step_beside, hint=False),
            *self._tools(),
        ]

    def list_charts(self) -> None:
        charts, work = self.charts, self.charts.current
        entries = [self._entry(each) for each in charts.works]
        status = "  ·  ".join(filter(None, (work.chart.info.artist, f"{work.chart.bpm:.6g} BPM")))
        index = charts.works.index(work)
        self.app.push(ChartList(self.app, work.title, status, entries, "Edit", self._tools(), index))

    def ask_new(self) -> None:
        def add(chart: Chart, drafted: bool) -> None:
            self.show(self.charts.add_new(chart))
            if drafted:
                self.draft()

        self.app.push(NewChartDialog(self.app, self.charts, add))

    def _tools(self) -> list[Command]:
        rows = (
            (Charts.NEW, "New difficulty", self.ask_new),
            (Charts.RENAME, "Rename", self._ask_name),
            (Charts.DELETE, "Delete the chart", self._ask_delete),
            (Charts.SAVE_AS, "Save as", self._ask_save_as),
            (Charts.VERSIONS, "Earlier versions", self._list_versions),
            (Charts.NAMES, "The song's names", self._ask_song_names),
            (Charts.COVER, "Cover", self._pick_cover),
        )
        return [Command(*row, hint=False) for row in rows]

    def _entry(self, work: Work) -> Entry:
        chart, path = work.chart, work.files.chart
        detail = f"{_summary(chart)}  ·  {path.name if path else 'no file yet'}"
        remark = "Unsaved" if work.document.unsaved else ""
        return Entry(chart.keys, chart.info.difficulty_name, detail, remark, partial(self.show, work))

    def _step(self, step: int) -> None:
        works = self.charts.works
        if len(works) == 1:
            self.app.toasts.show(f"This is the song's only chart. {Charts.NEW} adds another.")
        self.show(works[(works.index(self.charts.current) + step) % len(works)])

    def _step_beside(self) -> None:
        charts = self.charts
        turns = [None, *(work for work in charts.works if work is not charts.current)]
        if len(turns) == 1:
            self.app.toasts.show(f"This is the song's only chart. {Charts.NEW} adds another.")
        charts.beside = turns[(turns.index(charts.beside) + 1) % len(turns)]

    def _set_info(self, label: str, fields: Mapping[str, Any]) -> None:
        work = self.charts.current
        work.document.apply(label, info=replace(work.chart.info, **fields))

    def _ask_name(self) -> None:
        work = self.charts.current

        def is_free(name: str) -> bool:
            return self.charts.named(work.chart.keys, name) in (None, work)

        def rename(name: str) -> None:
            self._set_info("Rename", {"difficulty_name": name})

        self.app.push(NameDialog(self.app, "Rename", work.chart.info.difficulty_name, is_free, rename))

    def _ask_song_names(self) -> None:
        self.app.push(SongDialog(self.app, self.charts.current.chart, partial(self._set_info, "Names")))

    def _pick_cover(self) -> None:
        work = self.charts.current

        def use(path: Path) -> None:
            if problem := work.set_art(path.absolute()):
                self.app.warn(problem.brief)

        start = work.files.song.parent if work.files.song else None
        self.app.push(Picker(self.app, "Choose a cover", use, PICTURE_SUFFIXES, start=start))

    def _ask_save_as(self) -> None:
        work = self.charts.current

        def is_free(name: str) -> bool:
            saved_name = work.on_disk.info.difficulty_name if work.on_disk else None
            return name != saved_name and self.charts.named(work.chart.keys, name) in (None, work)

        def save(name: str) -> None:
            self._set_info("Rename", {"difficulty_name": name})
            writing.branch(self.charts, work)
            self.saver.save()

        choices = [
            Choice(
                "Another difficulty",
                partial(self.app.push, NameDialog(self.app, "Save as", "", is_free, save)),
            ),
            Choice("The whole song, in another folder", self.saver.save_elsewhere),
            Choice("Cancel", action=Menu.BACK),
        ]
        self.app.push(
            Dialog(self.app, "Save as", "The chart that you saved before keeps its notes.", choices)
        )

    def _ask_delete(self) -> None:
        charts, work = self.charts, self.charts.current
        if work.files.chart and not writing.is_ours(work.files.chart, charts.paths):
            tell(self.app, "It can't be deleted here", _NOT_OURS)
            return

        def deleted(_: None) -> None:
            charts.remove(work)
            self.show(charts.current)

        def delete() -> None:
            run_job(self.app, "Deleting", lambda _: writing.delete(charts, work), deleted, cancellable=False)

        after = (
            f"Earlier versions ({Charts.VERSIONS}) can bring it back."
            if charts.home
            else "It has never been saved."
        )
        message = f"{label_of(work.chart)} has {note_count(len(work.chart.notes))}. {after}"
        choices = [Choice("Keep it", action=Menu.BACK), Choice("Delete it", delete)]
        self.app.push(Dialog(self.app, "Delete the chart?", message, choices, theme.ORANGE))

    def _list_versions(self) -> None:
        charts = self.charts

        def read(progress: Progress) -> list[Entry]:
            versions = Versions(charts.paths.versions).of(charts.home.parent) if charts.home else []
            entries = []
            for count, version in enumerate(versions):
                progress(count / len(versions))
                for _, chart in readable([version.path]):
                    if charts.home and belong_together(charts.home, charts.current.chart, chart):
                        entries.append(self._version_entry(version, chart))
            return entries

        def list_them(entries: list[Entry]) -> None:
            if entries:
                status = "What each save replaced, and deleted charts. The latest is first."
                self.app.push(ChartList(self.app, "Earlier versions", status, entries, "Restore"))
            else:
                self.app.toasts.show("There are no earlier versions yet. Each save keeps what it replaces.")

        run_job(self.app, "Reading the versions", read, list_them)

    def _version_entry(self, version: Version, chart: Chart) -> Entry:
        until = f"Until {version.replaced.astimezone():%d %b, %H:%M:%S}"
        detail = f"{_summary(chart)}  ·  {chart.bpm:.6g} BPM  ·  {version.name}"
        return Entry(chart.keys, chart.info.difficulty_name, detail, until, partial(self._ask_restore, chart))

    def _ask_restore(self, version: Chart) -> None:
        def restore(with_timing: bool) -> None:
            self.show(writing.restore(self.charts, version, with_timing))
            self.app.toasts.show(f"Restored {label_of(version)}. {Menu.SAVE} keeps it.")

        if version.grid == self.charts.current.chart.grid:
            restore(False)
            return
        choices = [
            Choice("Put its notes on today's timing", partial(restore, False)),
            Choice("Bring its timing back, for every chart", partial(restore, True)),
            Choice("Cancel", action=Menu.BACK),
        ]
        message = "The song's timing has changed since this version. Either way, notes follow their beats."
        self.app.push(Dialog(self.app, "Which timing?", message, choices))


def _summary(chart: Chart) -> str:
    if not chart.notes:
        return "No notes yet"
    return f"{note_count(len(chart.notes))}  ·  difficulty {difficulty_of(chart):.1f}"
