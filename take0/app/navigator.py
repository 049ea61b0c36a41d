"""Builds each screen with the services that it uses."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from take0.app.services import Services
from take0.crypt.ghost import CryptGhost
from take0.crypt.reports import daily_seed
from take0.crypt.run import CryptRun
from take0.cryptview.options import Options
from take0.live.track import Track
from take0.modes.events import Event, utc_now
from take0.modes.practice import Plan
from take0.online.viewing import EVENT_BOARD, chart_board, crypt_board
from take0.rules import Conditions, Replay
from take0.rules.ruleset import RULESETS
from take0.rules.run import Run
from take0.screens.boards.screen import BoardScreen
from take0.screens.boards.subjects import ChartSubject, CryptSubject
from take0.screens.crypt.bestiary import BestiaryScreen
from take0.screens.crypt.ending import Ending, EndingScreen
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.screen import CryptScreen
from take0.screens.crypt.shelf.screen import ShelfScreen
from take0.screens.crypt.shelf.starting import ShelfChoices
from take0.screens.crypt.watch import CryptWatchScreen
from take0.screens.menu import MenuScreen
from take0.screens.navigator import OnChart
from take0.screens.play.chapters.screen import ChaptersScreen
from take0.screens.play.chapters.tutorial import TutorialScreen
from take0.screens.play.course.setup import CourseOrder, CourseScreen
from take0.screens.play.game import GameScreen
from take0.screens.play.launch import Launcher
from take0.screens.play.practice.loop import LoopScreen
from take0.screens.play.practice.screen import PracticeScreen
from take0.screens.play.race import RaceScreen
from take0.screens.play.results.screen import FinishedRun, ResultsScreen
from take0.screens.play.trial import TrialScreen
from take0.screens.play.watch import WatchScreen
from take0.screens.profile.screen import ProfileScreen
from take0.screens.rewards import RewardsScreen
from take0.screens.select.screen import SelectScreen
from take0.screens.settings.board.page import BoardPage
from take0.screens.settings.calibration.taps import CalibrationScreen
from take0.screens.settings.screen import SettingsScreen
from take0.ui.app import App
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.screen import Screen
from take0.ways.event import EventPlay
from take0.ways.free import FreePlay
from take0.ways.practice import Practice
from take0.ways.race import EventRace, Race
from take0.ways.trial import Trial
from take0.ways.tutorial import Tutorial
from take0.ways.way import Remark, Way

if TYPE_CHECKING:
    from take0.screens.make.studio import Studio

# The ways of playing that have a screen of their own.
_GAME_SCREENS: dict[type[Way], type[GameScreen[Any]]] = {
    Practice: LoopScreen,
    Race: RaceScreen,
    EventRace: RaceScreen,
    Tutorial: TutorialScreen,
    Trial: TrialScreen,
}


class Program(Services):
    """A program's services with every screen. Screens know it only as their `Navigator`."""

    @cached_property
    def studio(self) -> "Studio":
        from take0.screens.make.studio import Studio  # the game's start shouldn't wait for the editor

        return Studio(self.app, self.sound, self.preferences, self.lanes, self.profile, self.paths, self)

    @cached_property
    def _launcher(self) -> Launcher:
        return Launcher(self.app, self.sound.output, self.profile.song_files, self.paths.cache, self)

    @cached_property
    def _select(self) -> SelectScreen:
        return self._new_select(FreePlay())

    def open_menu(self, way: FreePlay, *paths: Path) -> None:
        """Open the menu, whose charts start like `way`. Folders and files at `paths` open in song select."""
        self.library.wanted = True
        self.library.visiting = [path.absolute() for path in paths if os.path.isdir(path)]
        self._select = self._new_select(way)
        self.app.push(MenuScreen(self.app, self.profile, self.boards, self))
        if paths:
            self.app.push(self._select)
        if files := [path for path in paths if not os.path.isdir(path)]:
            self.app.push(_Then(self.app, partial(self.app.drop, files)))
        self._offer_calibration(way)

    def open_way(self, way: Way) -> None:
        """Play at once, with no menu below."""
        self.app.push(_Then(self.app, partial(self.play, way)))
        self._offer_calibration(way)

    def open_shelf(self, choices: ShelfChoices | None = None) -> None:
        services = (self.app, self.sound, self.preferences, self.profile, self.library, self.paths)
        self.app.push(ShelfScreen(*services, self.boards, self, choices or ShelfChoices()))
        self._offer_calibration(FreePlay())

    def select_screen(self) -> Screen:
        return self._select  # always the same one, which keeps its place

    def chapters_screen(self) -> Screen:
        folders = [self.paths.songs, *self.preferences.settings.song_paths]
        return ChaptersScreen(self.app, self.lanes, self.profile, self, folders)

    def course_screen(self, order: CourseOrder | None = None) -> Screen:
        return CourseScreen(
            self.app, self.preferences, self.profile, self.library, self, order or CourseOrder()
        )

    def profile_screen(self) -> Screen:
        return ProfileScreen(self.app, self.profile, self.library, self)

    def rewards_screen(self) -> Screen:
        return RewardsScreen(self.app, self.lanes, self.profile, self.library)

    def settings_screen(self, page: str = "Keys") -> Screen:
        board = BoardPage(self.app, self.boards, self.profile, self.library)
        return SettingsScreen(
            self.app, self.sound, self.preferences, self.lanes, self.profile, self, board, page
        )

    def calibration_screen(self) -> Screen:
        return CalibrationScreen(self.app, self.sound, self.preferences, self.lanes)

    def game_screen(self, way: Way, track: Track) -> Screen:
        can_seek = way.script is not None and way.shows_results and not way.audience.ends_program
        screen = _GAME_SCREENS.get(type(way), WatchScreen if can_seek else GameScreen)
        return screen(self.app, self.sound, self.lanes, self.profile, self, way, track)

    def results_screen(self, way: Way, track: Track, run: Run, remarks: list[Remark]) -> Screen:
        finished = FinishedRun(way, track, run, remarks)
        return ResultsScreen(
            self.app, self.preferences, self.profile, self.paths, self.boards, self, finished
        )

    def practice_screen(self, track: Track, plan: Plan) -> Screen:
        return PracticeScreen(self.app, self.preferences, self, track, plan)

    def crypt_screen(self, order: CrawlOrder) -> Screen:
        screen = CryptScreen if order.script is None else CryptWatchScreen
        return screen(self.app, self.sound, self.profile, self.paths, self, order)

    def crypt_ending_screen(self, order: CrawlOrder, run: CryptRun, place: int | None) -> Screen:
        services = (self.app, self.preferences.settings, self.profile, self.paths, self.boards)
        return EndingScreen(*services, self, Ending(order, run, place))

    def bestiary_screen(self) -> Screen:
        return BestiaryScreen(self.app, self.profile.crypt.met(), Options.of(self.preferences.settings))

    def chart_board_screen(
        self, way: FreePlay, chart_hash: str, title: str, about: str, cover: Picture | None = None
    ) -> Screen:
        tabs = {ruleset.title(): chart_board(chart_hash, ruleset) for ruleset in RULESETS}
        subject = ChartSubject(self.app, self, title, about, tabs, cover, way)
        return BoardScreen(self.app, self.boards, subject, way.conditions.ruleset_name.title())

    def event_board_screen(self, event: Event, cover: Picture | None) -> Screen:
        tabs, way = {"Event": EVENT_BOARD}, EventPlay.of(event)
        return BoardScreen(
            self.app, self.boards, ChartSubject(self.app, self, event.name, event.about, tabs, cover, way)
        )

    def crypt_board_screen(self, seed: int, play: Callable[[int, CryptGhost], object]) -> Screen:
        is_daily = seed == daily_seed(utc_now().date())
        tabs = {"Today" if is_daily else "This seed": crypt_board(seed), "All time": crypt_board()}
        subject = CryptSubject(
            self.app, self, "The crypt", "A race is through the ghost's own seed.", tabs, None, play
        )
        return BoardScreen(self.app, self.boards, subject)

    def play(self, way: Way) -> None:
        self._launcher.play(way.following(self.preferences.settings.ruleset))

    def review(self, chart: Path, replay: Replay, remarks: list[Remark]) -> None:
        def show(_: Way, track: Track) -> None:
            run = Run(track.chart, replay)
            run.finish()
            retry = FreePlay(path=chart, conditions=replay.conditions)
            self.app.push(self.results_screen(retry, track, run, remarks))

        self._launcher.load(Way(path=chart, script=replay), show)

    def post_run(self, run: Run, chart: Path) -> None:
        self.boards.post_run(run, chart)

    def post_crawl(self, run: CryptRun) -> None:
        self.boards.post_crawl(run)

    def practise(self, chart: Path, conditions: Conditions) -> None:
        ruled = conditions.under(self.preferences.settings.ruleset)

        def show(_: Way, track: Track) -> None:
            self.app.push(self.practice_screen(track, Plan(track.chart, ruled)))

        self._launcher.load(Way(path=chart), show)

    def pick_song_file(self, audio_key: str) -> None:
        self._launcher.pick_song_file(audio_key, self.app.redraw)

    def edit(self, chart: Path) -> None:
        self.studio.open_chart(chart)

    def export(self, charts: Sequence[Path], title: str, artist: str) -> None:
        from take0.screens.make.transfer import ask_export

        ask_export(self.app, self.profile.song_files, self.paths.cache, charts, title, artist)

    def take_in(self, paths: list[Path], keys: int, show: OnChart, play: OnChart) -> None:
        self.studio.take_in(paths, keys, show, play)

    def _new_select(self, way: FreePlay) -> SelectScreen:
        services = (self.app, self.sound, self.preferences, self.profile, self.library, self.paths)
        return SelectScreen(*services, self.boards, self, way)

    def _offer_calibration(self, way: Way) -> None:
        """Calibrate first, on the first start that has a player and a sound device."""
        has_player = not (way.auto or way.script or way.audience.ends_program)
        if has_player and not self.preferences.settings.calibration_asked and self.sound.output.working:
            self.app.push(self.calibration_screen())


class _Then(Screen):
    """Does something once the screens above it have closed, and gives up its place."""

    def __init__(self, app: App, action: Callable[[], object]) -> None:
        self.app = app
        self._action = action

    def update(self, wall_s: float) -> None:
        self.app.pop()
        self._action()

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
