"""Saving a chart: where it goes, what is asked first, and what goes with it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from take0.chart import save
from take0.charting.work import Work, stamp_of
from take0.editing.records import chart_from
from take0.files.bundled import bundled_folder
from take0.files.errors import Take0Error
from take0.files.names import PICTURE_SUFFIXES, suffix_of, unused
from take0.store.journal import Files
from take0.store.library.locate import Locator, song_folder
from take0.store.library.song_folders import chart_name, copy_beside, folder_for, song_name
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.jobs import Progress, run_job
from take0.ui.widgets.picker import Picker


@dataclass(frozen=True)
class Saver:
    """Saves the open chart. `then` is called only once it is safely on disk."""

    app: App
    profile: Profile
    paths: Paths
    work: Work
    then: Callable[[], object] = lambda: None

    def save(self) -> None:
        """Save to the chart's own file. A new, bundled or linked one goes to the library."""
        path, chart = self.work.files.chart, self.work.chart
        not_ours = (bundled_folder() / "charts", self.paths.cache.resolve())
        if path is None and self.work.target:
            self.save_as(self.work.target)
        elif path is None or any(path.resolve().is_relative_to(folder) for folder in not_ours):
            self.save_below(self.paths.songs)
        elif path.stem[1:4] == "key" and path.stem[0] in "45678" and path.stem[0] != str(chart.keys):
            self.save_as(path.with_name(chart_name(chart)))  # 6 lanes don't belong in 4key.note
        else:
            self.save_as(path)

    def save_elsewhere(self) -> None:
        self.app.push(Picker(self.app, "Save as a song folder in…", self.save_below, folders=True))

    def save_below(self, root: Path) -> None:
        work = self.work
        song_hash = work.recording.md5 if work.recording else ""

        def find_folder(_: object) -> Path:
            return folder_for(root, work.chart.info.artist, work.title, song_hash)

        def place(folder: Path) -> None:
            self.save_as(folder / "notedata" / chart_name(work.chart), with_song=True)

        run_job(self.app, "Saving", find_folder, place, partial(self._failed, partial(self.save_below, root)))

    def save_as(self, path: Path, with_song: bool = False) -> None:
        work = self.work
        write = partial(self._write, with_song=with_song)
        if not work.chart.notes:
            message = "The chart has no notes yet. Record a take, or click in a lane."
            tell(self.app, "Nothing to save", message)
        elif not os.path.lexists(path) or (path == work.files.chart and stamp_of(path) == work.stamp):
            write(path)
        else:
            reason = "was changed by another program" if path == work.files.chart else "holds another chart"
            choices = [
                Choice("Keep both", partial(write, unused(path))),
                Choice("Overwrite it", partial(write, path)),
                Choice("Cancel", action=Menu.BACK),
            ]
            self.app.push(Dialog(self.app, "Overwrite?", f"{path} {reason}.", choices, theme.ORANGE))

    def _write(self, path: Path, with_song: bool) -> None:
        failed = partial(self._failed, partial(self.save_as, path, with_song))
        write = partial(self._write_files, path, with_song)
        run_job(self.app, "Saving", write, self._saved, failed, cancellable=False)

    def _write_files(self, path: Path, with_song: bool, _: Progress) -> Files:
        """Write the song, keysounds and cover, and then the chart, so the library never lists it without them."""
        work = self.work
        chart = chart_from(work.document)
        info = chart.info
        folder = song_folder(path)
        song, art = work.files.song, work.files.art
        if song and work.recording:
            info = replace(info, song_hash=work.recording.md5)
            if with_song:
                song = copy_beside(song, folder / song_name(song))
            if with_song or Locator().song(path, info) != song:
                info = replace(info, song_file=song.name)
        if work.files.chart and song_folder(work.files.chart) != folder:
            for place, file in Locator().sound_files(work.files.chart, chart.sounds.files).items():
                copy_beside(file, folder / place)
        if art and Locator().art(path, info) != art:
            suffix = suffix_of(art) if suffix_of(art) in PICTURE_SUFFIXES else ".jpg"
            art = art if art.parent == folder else copy_beside(art, folder / f"albumart{suffix}")
            info = replace(info, art_file=art.name)
        info = replace(info, draft=info.draft and not work.document.done)  # once edited, it is the charter's
        save(replace(chart, info=info), path)
        return Files(song, art, path)

    def _saved(self, files: Files) -> None:
        work = self.work
        work.files, work.stamp = files, stamp_of(files.chart)
        work.document.mark_saved()
        work.journal.note_files(files, saved=True)
        if work.recording and files.chart and files.song and files.song.parent != song_folder(files.chart):
            self.profile.song_files[work.recording.md5] = files.song
        self.app.toasts.show(f"Saved as {files.chart}")
        self.then()

    def _failed(self, again: Callable[[], object], error: Take0Error) -> None:
        choices = [
            Choice("Try again", again),
            Choice("Save somewhere else", self.save_elsewhere),
            Choice("Keep editing", action=Menu.BACK),
        ]
        self.app.push(Dialog(self.app, "Not saved", f"{error} Your work is still open.", choices, theme.RED))
