"""The settings of a program with a window: a change is in effect at once, and written in the background."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

from take0.files.errors import Take0Error
from take0.store.paths import Paths
from take0.store.settings.file import SettingsFile
from take0.store.settings.model import Settings
from take0.store.settings.table import restored


class Preferences:
    """The settings, read from memory. `code_page` is a flag's, and lasts until that setting is changed."""

    def __init__(self, paths: Paths, warn: Callable[[str], object], code_page: str | None = None) -> None:
        self.file = SettingsFile(paths)
        self._warn = warn
        self._flagged_ruleset: str | None = None
        self._with_flag = self.file.settings, self.file.settings  # the file's, and those with that ruleset
        self._flagged_code_pages = {self.settings.code_page: code_page}
        self._writer = ThreadPoolExecutor(1, "settings")
        self._write_failed = False
        self._show_notices()

    @property
    def settings(self) -> Settings:
        stored = self.file.settings
        if self._flagged_ruleset is None:
            return stored
        if self._with_flag[0] is not stored:
            self._with_flag = stored, replace(stored, ruleset=self._flagged_ruleset)
        return self._with_flag[1]

    def flag_ruleset(self, name: str) -> None:
        """Use this ruleset until that setting is changed. It isn't stored."""
        self._flagged_ruleset = name
        self._with_flag = self.file.settings, replace(self.file.settings, ruleset=name)

    @property
    def code_page(self) -> str:
        return self._flagged_code_pages.get(self.settings.code_page) or self.settings.code_page

    def change(self, **changes: Any) -> None:
        """Change fields of `Settings`, or names such as "keys.4". Raises Take0Error for a bad value."""
        self.file.set(**changes)
        if "ruleset" in changes:
            self._flagged_ruleset = None
        if "code_page" in changes:
            self._flagged_code_pages.clear()
        self._writer.submit(self._save)

    def restore_defaults(self) -> None:
        self.file.set_defaults(restored())
        self._flagged_ruleset = None
        self._writer.submit(self._save)

    def refresh(self) -> None:
        """Take up what other programs have written."""
        self.file.refresh()
        self._show_notices()

    def flush(self) -> None:
        """Wait until the changes so far are written, or have failed."""
        self._writer.submit(self._save).result()

    def close(self) -> None:
        self._writer.shutdown()
        self._save()

    def _save(self) -> None:
        try:
            self.file.save()
            self._write_failed = False
        except Take0Error as error:
            if not self._write_failed:
                self._warn(f"{error.brief} Your changes last until you quit.")
            self._write_failed = True
        self._show_notices()

    def _show_notices(self) -> None:
        for notice in self.file.take_notices():
            self._warn(notice.brief)
