"""Saving a song's charts: where they go, and what is asked first."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from take0.chart import Chart
from take0.charting.sets import writing
from take0.charting.sets.files import chart_files, readable, suited
from take0.charting.sets.model import ChartSet
from take0.charting.sets.writing import Placed, Written
from take0.charting.work import Work
from take0.files.errors import Take0Error
from take0.files.names import unused
from take0.store.library.locate import song_folder
from take0.store.library.song_folders import folder_for
from take0.store.profile import Profile
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import run_job
from take0.ui.widgets.picker import Picker


@dataclass(frozen=True)
class Saver:
    """Saves the open chart and every other that has changed. `then` is called once all are safely on disk."""

    app: App
    profile: Profile
    charts: ChartSet
    then: Callable[[], object] = lambda: None

    def save(self) -> None:
        """Save in the set's own folder. A new, bundled or linked set goes to the library."""
        charts, work = self.charts, self.charts.current
        if charts.home is None and work.target:
            self.save_as(work.target)
        elif charts.home is None or not writing.is_ours(charts.home, charts.paths):
            self.save_below(charts.paths.songs)
        else:
            self._branch()
            self._ask(writing.place(self._due(), charts.home.parent), self.save)

    def save_elsewhere(self) -> None:
        self.app.push(Picker(self.app, "Save as a song folder in…", self.save_below, folders=True))

    def save_below(self, root: Path) -> None:
        """Save the whole set in a song folder below `root`."""
        charts, work = self.charts, self.charts.current
        song_hash = work.recording.md5 if work.recording else ""
        again = partial(self.save_below, root)

        def find_folder(_: object) -> tuple[Path, dict[Path, Chart]]:
            folder = folder_for(root.absolute(), work.chart.info.artist, work.title, song_hash) / "notedata"
            return folder, dict(readable(chart_files(folder)))

        def place(found: tuple[Path, dict[Path, Chart]]) -> None:
            folder, there = found
            self._branch()
            due = self._due()
            others = [each for each in charts.works if each not in due and each.files.chart]
            uncopied = [each for each in others if not writing.adopt_copy(each, there)]
            self._ask(writing.place([*due, *uncopied], folder), again)

        run_job(self.app, "Saving", find_folder, place, partial(self._failed, again))

    def save_as(self, path: Path) -> None:
        """Save the open chart at `path`, and the others beside it."""
        work, *others = self._due()
        placed = [Placed(work, suited(path, work.chart)), *writing.place(others, path.parent)]
        self._ask(placed, partial(self.save_as, path))

    def _due(self) -> list[Work]:
        return list(dict.fromkeys([self.charts.current, *self.charts.unsaved]))

    def _branch(self) -> None:
        for work in filter(writing.has_become_another, self._due()):
            writing.branch(self.charts, work)

    def _ask(self, placed: list[Placed], again: Callable[[], object], first: int = 0) -> None:
        """Ask about each file, from `first` on, that holds what this editor didn't put there. Then write."""

        def go_on(index: int, path: Path) -> None:
            placed[index] = placed[index]._replace(path=path)
            self._ask(placed, again, index + 1)

        for index, (work, path, _) in enumerate(placed[first:], first):
            is_own = path == work.files.chart
            if os.path.lexists(path) and not (is_own and writing.is_untouched(work)):
                reason = "was changed by another program" if is_own else "holds another chart"
                choices = [
                    Choice("Keep both", partial(go_on, index, unused(path))),
                    Choice("Overwrite it, and keep it as a version", partial(go_on, index, path)),
                    Choice("Cancel", action=Menu.BACK),
                ]
                self.app.push(Dialog(self.app, "Overwrite?", f"{path} {reason}.", choices, theme.ORANGE))
                return
        self._write(placed, again)

    def _write(self, placed: list[Placed], again: Callable[[], object]) -> None:
        written: list[Written] = []

        def write(_: object) -> None:
            for each in placed:
                written.append(writing.write(self.charts, each))

        def failed(error: Take0Error) -> None:
            self._note(written)
            self._failed(again, error)

        def saved(_: None) -> None:
            self._note(written)
            path, home = written[0].files.chart, self.charts.home
            self.charts.move_home(path)
            if path and (home is None or home.parent != path.parent):  # the folder may have charts already
                self.charts.load_siblings(path, written[0].chart)
            self.charts.note_recent()
            several = f"Saved {len(written)} charts in {path.parent}" if path and len(written) > 1 else ""
            self.app.toasts.show(several or f"Saved as {path}")
            self.then()

        run_job(self.app, "Saving", write, saved, failed, cancellable=False)

    def _note(self, written: list[Written]) -> None:
        for work, files, chart in written:
            work.mark_saved(files, chart)
            if (
                work.recording
                and files.chart
                and files.song
                and files.song.parent != song_folder(files.chart)
            ):
                self.profile.song_files[work.recording.md5] = files.song

    def _failed(self, again: Callable[[], object], error: Take0Error) -> None:
        choices = [
            Choice("Try again", again),
            Choice("Save somewhere else", self.save_elsewhere),
            Choice("Keep editing", action=Menu.BACK),
        ]
        self.app.push(Dialog(self.app, "Not saved", f"{error} Your work is still open.", choices, theme.RED))
