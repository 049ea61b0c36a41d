"""What comes into song select: scanned folders, and files that are dropped or picked."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from take0.chart.model import short_hash
from take0.files.errors import Take0Error
from take0.rules import load_replay
from take0.screens.context import Context
from take0.screens.play.launch import Request, launch
from take0.screens.select.browse import Browser
from take0.store.library.converting import CONVERTED_SUFFIXES
from take0.store.library.locate import AUDIO_SUFFIXES
from take0.ui.widgets.picker import Picker

_REPLAY_SUFFIXES = (".json", ".replay")


class Maker(Protocol):
    """What song select needs of take0-make, which stands above it."""

    def open_chart(self, path: Path) -> None: ...

    def export(self, charts: list[Path], title: str, artist: str) -> None: ...

    def take_in(
        self, paths: list[Path], keys: int, show: Callable[[Path], object], play: Callable[[Path], object]
    ) -> None:
        """Turn files into charts in the library, then `show` where they are and perhaps `play` one."""


class Intake:
    """`visiting` is a folder that is listed without joining the library."""

    def __init__(
        self,
        context: Context,
        browser: Browser,
        maker: Maker,
        start: Callable[[Path], object],
        visiting: Path | None,
    ) -> None:
        self.context = context
        self.browser = browser
        self.maker = maker
        self.scanned: tuple[tuple[str, ...], str] | None = None  # the last scan's folders and code page
        self._start = start
        self._visiting = [visiting.absolute()] if visiting else []
        self._awaited = self._visiting[0] if visiting else None  # chosen as soon as the scan finds it

    def on_drop(self, paths: list[Path]) -> None:
        if paths[0].suffix.lower() in _REPLAY_SUFFIXES:
            self._open_replay(paths[0])
            return
        ours = [path for path in paths if os.path.isdir(path) or path.suffix.lower() == ".note"]
        for path in ours:
            try:
                self._add(path.absolute())
            except Take0Error as error:
                self.context.warn(error.brief)
        if others := [path.absolute() for path in paths if path not in ours]:
            keys = self.browser.key_mode or (self.browser.chart and self.browser.chart.keys) or 4
            self.maker.take_in(others, keys, self._add, self._start)

    def keep_scanned(self) -> None:
        if (self.context.settings.song_folders, self.context.code_page) != self.scanned:
            self.scan()

    def reveal_added(self) -> bool:
        """After a scan, choose what was last added. False if nothing was waiting."""
        awaited, self._awaited = self._awaited, None
        if awaited and not self.browser.reveal(awaited):
            self.context.warn(Take0Error("there are no charts in it", awaited).brief)
        return awaited is not None

    def scan(self) -> None:
        settings, code_page = self.context.settings, self.context.code_page
        self.scanned = settings.song_folders, code_page
        self.context.library.scan([*settings.song_paths, *self._visiting], code_page)

    def _add(self, path: Path) -> None:
        settings = self.context.settings
        if not any(
            path.is_relative_to(folder) for folder in (*settings.song_paths, self.context.paths.songs)
        ):
            self.context.change(song_folders=(*settings.song_folders, str(path)))
        self._awaited = path
        self.scan()

    def pick(self) -> None:
        suffixes = (".note", *_REPLAY_SUFFIXES, *AUDIO_SUFFIXES, *CONVERTED_SUFFIXES)
        self.context.app.push(
            Picker(
                self.context.app,
                "Add a song, folder or replay",
                lambda path: self.on_drop([path]),
                suffixes,
                True,
            )
        )

    def _open_replay(self, path: Path) -> None:
        """Its hash finds its chart. One without a hash is for the chosen chart."""
        try:
            replay = load_replay(path)
            charts = (
                chart
                for song in self.browser.all_songs
                for chart in song.charts
                if chart.note_hash == replay.chart_hash
            )
            if (chart := next(charts, None) if replay.chart_hash else self.browser.chart) is None:
                raise Take0Error(f"its chart, {short_hash(replay.chart_hash)}, isn't in your library", path)
        except Take0Error as error:
            self.context.warn(error.brief)
        else:
            launch(self.context, Request(path=chart.path, replay=replay))
