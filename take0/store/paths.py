"""Where things are kept."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from take0.files.bundled import program_folder

PORTABLE_FOLDER = "userdata"  # a build that has this folder beside its programs keeps everything there


@dataclass(frozen=True)
class Paths:
    config: Path
    data: Path
    cache: Path

    @classmethod
    def under(cls, home: Path) -> Self:
        return cls(home, home, home / "cache")

    @classmethod
    def from_environment(cls) -> Self:
        if home := os.environ.get("TAKE0_HOME"):
            return cls.under(Path(home).expanduser().absolute())
        if (beside := program_folder()) and os.path.isdir(beside / PORTABLE_FOLDER):
            return cls.under(beside / PORTABLE_FOLDER)
        folders = platformdirs.PlatformDirs("take0", appauthor=False)
        return cls(folders.user_config_path, folders.user_data_path, folders.user_cache_path)

    @property
    def settings(self) -> Path:
        return self.config / "settings.toml"

    @property
    def scores(self) -> Path:
        return self.data / "scores.sqlite3"

    @property
    def backups(self) -> Path:
        """The folder of the copies of `scores` that the game makes by itself."""
        return self.data / "backups"

    @property
    def versions(self) -> Path:
        """The folder of the charts that the editor has saved over or deleted."""
        return self.data / "versions"

    @property
    def board(self) -> Path:
        """The folder of the sign-in to a score board, and of the runs that wait for one."""
        return self.data / "board"

    @property
    def logs(self) -> Path:
        return self.data / "logs"

    @property
    def skins(self) -> Path:
        return self.data / "skins"

    @property
    def songs(self) -> Path:
        """The player's own song folder, which is always in the library."""
        return self.data / "songs"
