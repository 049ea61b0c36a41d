"""Songs that were deleted from the player's own folder. They are moved aside, never erased."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from take0.chart.entries import ChartEntry
from take0.files.disk import move
from take0.files.errors import Take0Error, blaming
from take0.files.names import legal_name, unused
from take0.store.library.locate import song_folder
from take0.store.paths import Paths

_NAME_CHARS = 40  # the song's own folders lie below it, and Windows allows a path 260


class DeletedSongs:
    """Each deleted song is one folder, in which its files lie as they did below the songs folder."""

    def __init__(self, paths: Paths) -> None:
        self.folder = paths.data / "deleted"
        self._songs = paths.songs

    def owns(self, chart: ChartEntry) -> bool:
        """Whether the chart's file is in the player's own folder, and not reached through a link out of it."""
        file = _file_of(chart)
        in_reach = Path(os.path.realpath(file.parent)).is_relative_to(os.path.realpath(self._songs))
        return file.is_relative_to(self._songs) and in_reach

    def listed(self) -> list[Path]:
        """The deleted songs' folders, the latest first."""
        with suppress(OSError):
            folders = [folder for folder in self.folder.iterdir() if folder.is_dir()]
            return sorted(folders, key=lambda folder: folder.stat().st_mtime_ns, reverse=True)
        return []

    def delete(self, name: str, charts: Iterable[ChartEntry], library: Iterable[ChartEntry]) -> None:
        """Move the charts' files aside, with their whole folder if nothing else in `library` needs it."""
        files = {_file_of(chart) for chart in charts if self.owns(chart)}
        needed = {
            str(path)
            for chart in library
            if _file_of(chart) not in files
            for path in (_file_of(chart), chart.song_path, chart.art_path)
            if path
        }
        kept = unused(self.folder / legal_name(name[:_NAME_CHARS]))
        for file in sorted(files):
            folder = song_folder(file)
            is_needed = any(path.startswith(f"{folder}{os.sep}") for path in needed)
            moved = folder if self._songs in folder.parents and not is_needed else file
            if os.path.lexists(moved):  # else it went with an earlier chart's folder
                try:
                    move(moved, kept / moved.relative_to(self._songs))
                except Take0Error:
                    _remove_empty_folders(kept)
                    raise

    def restore(self, kept: Path) -> Path:
        """Put a deleted song back, and return its place. A file that is there now is never replaced."""
        with blaming(kept):
            files = [path for path in kept.rglob("*") if path.is_symlink() or not path.is_dir()]
        targets = {file: self._songs / file.relative_to(kept) for file in files}
        if taken := next((path for path in targets.values() if os.path.lexists(path)), None):
            raise Take0Error("this file is there again, so the deleted song was not put back", taken)
        for file, target in targets.items():
            move(file, target)
        _remove_empty_folders(kept)
        return Path(os.path.commonpath(list(targets.values()) or [self._songs]))


def _file_of(chart: ChartEntry) -> Path:
    return chart.source or chart.path


def _remove_empty_folders(root: Path) -> None:
    for folder, _, _ in os.walk(root, topdown=False):
        with suppress(OSError):
            Path(folder).rmdir()
