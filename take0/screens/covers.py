"""Covers for the menus, decoded on a thread."""

import threading
from pathlib import Path

from cachetools import LRUCache

from take0.chart.entries import ChartEntry
from take0.files.errors import Take0Error
from take0.live.track import load_cover
from take0.ui.app import App
from take0.ui.render.art import COVER_PX
from take0.ui.render.picture import Picture

_KEPT_PX = 6_000_000
_QUEUED = 16
_Key = tuple[Path | None, Path | None, str, int]  # the arguments of `load_cover`
_Loaded = tuple[Picture, Take0Error | None]


class Covers:
    """Loads covers and keeps the recent ones. The latest request goes first, so scrolling leaves no backlog."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._ready = LRUCache[_Key, _Loaded](_KEPT_PX, lambda loaded: loaded[0].area_px)
        self._wanted: list[_Key] = []  # oldest first; a thread runs as long as there are any
        self._lock = threading.Lock()

    def get(self, chart: ChartEntry, size_px: int) -> tuple[Picture | None, Take0Error | None]:
        """The cover if it is ready, and what was wrong with its file."""
        key = (chart.art_path, chart.song_path, chart.title, size_px)
        with self._lock:
            if key in self._ready:
                return self._ready[key]
            if not self._wanted:
                threading.Thread(target=self._work, args=(key,), daemon=True).start()
            self._wanted = [*(wanted for wanted in self._wanted if wanted != key), key][-_QUEUED:]
        return None, None

    def _work(self, key: _Key | None) -> None:
        while key is not None:
            loaded = load_cover(*key)
            if key[-1] == COVER_PX:
                self._app.canvas.prepare_backdrop(loaded[0])
            with self._lock:
                self._ready[key] = loaded
                self._wanted = [wanted for wanted in self._wanted if wanted != key]
                key = self._wanted[-1] if self._wanted else None
            self._app.redraw()
