"""Starts a run, new or stored, with its music."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from take0.crypt.ghost import CryptGhost
from take0.crypt.reports import fresh_seed
from take0.crypt.run import CryptRun
from take0.files.errors import Take0Error
from take0.screens.crypt.crate import house_record
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.record import Record
from take0.screens.crypt.shelf.pressing import Press
from take0.screens.crypt.shelf.sleeves import Kind, Sleeve, title_in
from take0.screens.crypt.shelf.stock import sleeve_labelled
from take0.screens.navigator import Navigator
from take0.store.library.scanning import Library
from take0.store.profile.crypt import StoredCrawl
from take0.store.settings.preferences import Preferences
from take0.ui.app import App
from take0.ui.widgets.jobs import Progress, run_job

_WARNINGS_SHOWN = 3
_SCAN_POLL_S = 0.05

_Music = tuple[tuple[Record, ...], list[str]]  # the records, and what was wrong with any


@dataclass(frozen=True)
class ShelfChoices:
    """What the command line has chosen before the shelf opens. `on_finish` hears of each run that is played."""

    seed: int | None = None
    floors: int | None = None
    song: Path | None = None
    on_finish: Callable[[CryptRun], object] | None = None


@dataclass(frozen=True)
class Starter:
    app: App
    preferences: Preferences
    library: Library
    press: Press
    go: Navigator
    choices: ShelfChoices

    def start(self, sleeve: Sleeve, seed: int | None, ghost: CryptGhost | None = None) -> None:
        """Without a `seed`, the crypt is a new one."""
        order = self._order(fresh_seed() if seed is None else seed, sleeve.label)
        order = replace(order, floors=self.choices.floors, ghost=ghost)
        self._begin(order, lambda progress: self._music(sleeve, progress))

    def resume(self, stored: StoredCrawl) -> None:
        self._begin_stored(stored, lambda order: replace(order, resume=stored.replay()))

    def watch(self, stored: StoredCrawl) -> None:
        self._begin_stored(stored, lambda order: replace(order, script=stored.replay(), on_finish=None))

    def _order(self, seed: int, music: str) -> CrawlOrder:
        return CrawlOrder(seed, music=music, on_finish=self.choices.on_finish, on_retimed=self.press.remember)

    def _begin_stored(self, stored: StoredCrawl, with_replay: Callable[[CrawlOrder], CrawlOrder]) -> None:
        try:
            order = with_replay(self._order(stored.seed, stored.music))
        except Take0Error as error:
            self.app.warn(error.brief)
        else:
            self._begin(order, lambda progress: self._stored_music(stored.music, progress))

    def _stored_music(self, label: str, progress: Progress) -> _Music:
        while True:
            is_scanning = self.library.scanning
            try:
                sleeve = sleeve_labelled(label, self.library, self.press.profile, self.preferences.code_page)
                return self._music(sleeve, progress)
            except Take0Error as error:
                if not is_scanning:
                    problem = f"{title_in(label)} won't play: {error.cause}. The house tune takes over."
                    return (house_record(),), [problem]
            progress(0)
            time.sleep(_SCAN_POLL_S)

    def _music(self, sleeve: Sleeve, progress: Progress) -> _Music:
        return (
            ((), []) if sleeve.kind is Kind.SOUNDTRACK else self.press.records(sleeve.sides_in_turn, progress)
        )

    def _begin(self, order: CrawlOrder, find_music: Callable[[Progress], _Music]) -> None:
        def show(music: _Music) -> None:
            records, problems = music
            self.app.push(self.go.crypt_screen(replace(order, records=records)))
            for problem in problems[:_WARNINGS_SHOWN]:
                self.app.warn(problem)

        run_job(self.app, "Finding the beat", find_music, show)
