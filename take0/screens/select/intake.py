"""What comes into song select: scanned folders, and files that are dropped or picked."""

import os
from dataclasses import dataclass
from pathlib import Path

from take0.chart.model import short_hash
from take0.files.errors import Take0Error
from take0.files.names import AUDIO_SUFFIXES, REPLAY_SUFFIXES, suffix_of
from take0.formats.sources import CONVERTED_SUFFIXES
from take0.rules import load_replay
from take0.screens.navigator import Navigator, OnChart
from take0.screens.select.browse import Browser
from take0.store.library.scanning import Library
from take0.store.settings.preferences import Preferences
from take0.ui.app import App
from take0.ui.widgets.picker import Picker
from take0.ways.watching import Watching


@dataclass(eq=False)
class Intake:
    """Adds dropped and picked files to the library, and opens replays. `start` plays a chart."""

    app: App
    preferences: Preferences
    library: Library
    go: Navigator
    browser: Browser
    start: OnChart

    def __post_init__(self) -> None:
        self._awaited = next(iter(self.library.visiting), None)  # chosen as soon as the scan finds it
        self._replay: Path | None = None  # opened once the scan is done, since its chart must be found

    def on_drop(self, paths: list[Path]) -> None:
        if suffix_of(paths[0]) in REPLAY_SUFFIXES:
            self._replay = paths[0]
            return
        ours = [path for path in paths if os.path.isdir(path) or suffix_of(path) == ".note"]
        for path in ours:
            try:
                self._add(path.absolute())
            except Take0Error as error:
                self.app.warn(error.brief)
        if others := [path.absolute() for path in paths if path not in ours]:
            keys = self.browser.view.key_mode or (self.browser.chart and self.browser.chart.keys) or 4
            self.go.take_in(others, keys, self._add, self.start)

    def open_dropped_replay(self) -> None:
        replay, self._replay = self._replay, None
        if replay:
            self._open_replay(replay)

    def reveal(self, path: Path) -> None:
        """Scan, and then choose the first chart at or below `path`."""
        self._awaited = path
        self.library.rescan()

    def reveal_added(self) -> bool:
        """After a scan, choose what was last added. False if nothing was waiting."""
        awaited, self._awaited = self._awaited, None
        if awaited and not self.browser.reveal(awaited):
            self.app.warn(Take0Error("there are no charts in it", awaited).brief)
        return awaited is not None

    def pick(self) -> None:
        suffixes = (".note", *REPLAY_SUFFIXES, *AUDIO_SUFFIXES, *CONVERTED_SUFFIXES)
        title = "Add a song, folder or replay"
        self.app.push(Picker(self.app, title, lambda path: self.on_drop([path]), suffixes, folders=True))

    def _add(self, path: Path) -> None:
        settings = self.preferences.settings
        if not any(map(path.is_relative_to, (*settings.song_paths, self.library.own_folder))):
            self.preferences.change(song_folders=(*settings.song_folders, str(path)))
        self.reveal(path)

    def _open_replay(self, path: Path) -> None:
        """Watch a replay. Its hash finds its chart. One without a hash is for the chosen chart."""
        try:
            replay = load_replay(path)
            library = (chart for song in self.browser.all_songs for chart in song.charts)
            charts = (chart for chart in library if chart.note_hash == replay.chart_hash)
            if (chart := next(charts, None) if replay.chart_hash else self.browser.chart) is None:
                raise Take0Error(f"its chart, {short_hash(replay.chart_hash)}, isn't in your library", path)
        except Take0Error as error:
            self.app.warn(error.brief)
        else:
            self.go.play(Watching(path=chart.path, script=replay))
