"""Covers for song select, decoded on a thread."""

import threading
from collections import OrderedDict
from pathlib import Path

from take0.chart.entries import ChartEntry
from take0.files.errors import Take0Error
from take0.live.track import load_cover
from take0.ui.app import App
from take0.ui.render.art import COVER_PX
from take0.ui.render.picture import Picture

_KEPT_PX = 6_000_000
_QUEUED = 16
_Key = tuple[Path | None, Path | None, str, int]


class Covers:
    """The latest request is served first, so that fast scrolling leaves no backlog."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._ready: OrderedDict[_Key, tuple[Picture, Take0Error | None]] = OrderedDict()
        self._wanted: list[_Key] = []
        self._lock = threading.Lock()
        self._working = False

    def get(self, chart: ChartEntry, size_px: int) -> tuple[Picture | None, Take0Error | None]:
        """The cover if it is ready, and what was wrong with its file."""
        key = (chart.art_path, chart.song_path, chart.title, size_px)
        with self._lock:
            if key in self._ready:
                self._ready.move_to_end(key)
                return self._ready[key]
            self._wanted = [*(wanted for wanted in self._wanted if wanted != key), key][-_QUEUED:]
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, daemon=True).start()
        return None, None

    def _work(self) -> None:
        while (key := self._next()) is not None:
            loaded = load_cover(*key)
            if key[-1] == COVER_PX:
                self._app.canvas.prepare_backdrop(loaded[0])
            with self._lock:
                self._ready[key] = loaded
                while sum(size_px**2 for *_, size_px in self._ready) > _KEPT_PX:
                    self._ready.popitem(last=False)
            self._app.redraw()

    def _next(self) -> _Key | None:
        with self._lock:
            self._wanted = [key for key in self._wanted if key not in self._ready]
            self._working = bool(self._wanted)
            return self._wanted.pop() if self._wanted else None
