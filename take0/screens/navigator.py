"""How a screen reaches those of other features. `take0.app` has the one navigator, and knows them all."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

from take0.crypt.ghost import CryptGhost
from take0.crypt.run import CryptRun
from take0.live.track import Track
from take0.modes.events import Event
from take0.modes.practice import Plan
from take0.rules import Conditions, Replay
from take0.rules.run import Run
from take0.screens.crypt.order import CrawlOrder
from take0.ui.render.picture import Picture
from take0.ui.screen import Screen
from take0.ways.free import FreePlay
from take0.ways.way import Remark, Way

OnChart = Callable[[Path], object]


class Navigator(Protocol):
    """A method named `…_screen` makes a screen for the caller to show. The others show what they need."""

    def select_screen(self) -> Screen: ...
    def chapters_screen(self) -> Screen: ...
    def course_screen(self) -> Screen: ...
    def profile_screen(self) -> Screen: ...
    def rewards_screen(self) -> Screen: ...
    def settings_screen(self, page: str = "Keys") -> Screen: ...
    def calibration_screen(self) -> Screen: ...
    def game_screen(self, way: Way, track: Track) -> Screen: ...
    def results_screen(self, way: Way, track: Track, run: Run, remarks: list[Remark]) -> Screen: ...
    def crypt_screen(self, order: CrawlOrder) -> Screen: ...
    def crypt_ending_screen(self, order: CrawlOrder, run: CryptRun, place: int | None) -> Screen: ...
    def bestiary_screen(self) -> Screen: ...
    def practice_screen(self, track: Track, plan: Plan) -> Screen: ...
    def event_board_screen(self, event: Event, cover: Picture | None) -> Screen: ...

    def chart_board_screen(
        self, way: FreePlay, chart_hash: str, title: str, about: str, cover: Picture | None = None
    ) -> Screen:
        """It opens on the way's ruleset, and a race is played like `way`."""

    def crypt_board_screen(self, seed: int, play: Callable[[int, CryptGhost], object]) -> Screen:
        """The boards of `seed` and of all time. `play` starts a seed against a ghost."""

    def open_shelf(self) -> None:
        """Show the crypt's shelf, with calibration before it if that has never been offered."""

    def play(self, way: Way) -> None:
        """Load the way's chart and song, and start it."""

    def review(self, chart: Path, replay: Replay, remarks: list[Remark]) -> None:
        """Show the results of a stored run."""

    def post_run(self, run: Run, chart: Path) -> None:
        """Send a finished run to the player's score board, if there is one."""

    def post_crawl(self, run: CryptRun) -> None: ...
    def practise(self, chart: Path, conditions: Conditions) -> None: ...
    def pick_song_file(self, audio_key: str) -> None: ...
    def edit(self, chart: Path) -> None: ...
    def export(self, charts: Sequence[Path], title: str, artist: str) -> None: ...

    def take_in(self, paths: list[Path], keys: int, show: OnChart, play: OnChart) -> None:
        """Turn files into charts in the library, then `show` where they are and perhaps `play` one."""
