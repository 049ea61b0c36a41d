"""What must hold whatever the monkey does: no work is lost, and every screen can be left."""

import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import pygame

from take0.chart import load
from take0.files.errors import Take0Error
from take0.screens.make.editor.screen import EditorScreen
from take0.screens.play.game import GameScreen
from take0.screens.play.race import RaceScreen
from take0.store.journal import recoverable
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.ui.widgets.dialog import Dialog

_TRIES_TO_LEAVE = 8


class Invariants:
    """Stored things are read from the disk, as the next start would. `checked` counts the checks that were made."""

    def __init__(self, driver, sandbox):
        self.driver, self.sandbox = driver, sandbox
        self.paths = Paths.under(sandbox / "home")
        self.checked = Counter()
        self._given = {path: path.stat().st_mtime_ns for path in sandbox.rglob("*.note")}
        self._runs = []  # played by hand, and not yet checked
        self._finished = Counter()
        self._editor_state = None

    def check(self):
        """After each event."""
        top = self.driver.top if self.driver.app.screens else None
        playing = top.run if type(top) in (GameScreen, RaceScreen) and top.run.script is None else None
        if playing and playing not in self._runs:
            self._runs.append(playing)
        for run in [run for run in self._runs if run.judge.over and run is not playing]:
            self._runs.remove(run)
            self._check_stored(run.judge.result())
        if isinstance(top, EditorScreen):
            document = top.work.document
            if (state := (document, document.chart, document.unsaved)) != self._editor_state:
                self._editor_state = state
                if not document.unsaved:
                    self.check_saved_charts()
                elif document.chart.notes:
                    self._check_journalled(document.chart)

    def check_saved_charts(self):
        for path in self.sandbox.rglob("*.note"):
            if path.stat().st_mtime_ns != self._given.get(path):
                try:
                    load(path)
                except Take0Error as error:
                    raise AssertionError(f"a saved chart doesn't load: {error}") from error
                self.checked["saved chart"] += 1

    def leave_top_screen(self):
        """With Esc. If that asks a question, each answer is tried, from the last."""
        driver, screen = self.driver, self.driver.top
        driver.mouse(pygame.MOUSEBUTTONUP, 0, 0)
        answers_tried = 0
        for _ in range(2 * _TRIES_TO_LEAVE):
            if screen not in driver.app.screens:
                self.checked["left screen"] += 1
                return
            if driver.top is not screen and isinstance(driver.top, Dialog):
                answers_tried += 1
                driver.press(*["up"] * answers_tried, "enter")
            else:
                driver.press("escape")
            self.check()
        raise AssertionError(f"{type(screen).__name__} can't be left")

    def leave_all_screens(self):
        while self.driver.app.screens:
            self.leave_top_screen()

    def _check_stored(self, result):
        self._finished[result.chart_hash, result.score] += 1
        with closing(Profile(self.paths, print)) as profile:
            stored = Counter((run.result.chart_hash, run.result.score) for run in profile.runs.all())
        assert stored >= self._finished, "a finished run wasn't stored"
        self.checked["finished run"] += 1

    def _check_journalled(self, chart):
        with tempfile.TemporaryDirectory() as after_crash:  # a copy, because the editor holds the lock
            for path in (self.paths.data / "journals").glob("*.jsonl"):
                shutil.copy(path, after_crash)
            recovered = [found.document.chart for found in recoverable(Path(after_crash))]
        assert chart in recovered, "no journal gives the unsaved chart back"
        self.checked["unsaved work"] += 1
