"""The screen on which a replay of the crypt, or autoplay, is watched."""

import math
from collections.abc import Sequence
from functools import partial

from take0.crypt.run import run_for
from take0.live.sound import Sound
from take0.screens.crypt.decks import ReplayDeck, Timetable
from take0.screens.crypt.groove import Groove
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.stage import CryptStage
from take0.screens.navigator import Navigator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.ui.app import App
from take0.ui.input.bindings import Crawl, InSong
from take0.ui.input.commands import Command
from take0.ui.widgets.dialog import Choice
from take0.ui.widgets.form import Row
from take0.ui.widgets.jobs import Job


class CryptWatchScreen(CryptStage[ReplayDeck]):
    """The presses have the player's offset in them already, so none is applied. Nothing is stored."""

    def __init__(
        self, app: App, sound: Sound, profile: Profile, paths: Paths, go: Navigator, order: CrawlOrder
    ) -> None:
        assert order.script
        self._script = script = order.script
        super().__init__(app, sound, profile, paths, go, order, run_for(script), {})
        self.transport.offset_ms = 0
        self._timetable = Job(lambda _: Timetable(script))
        self._pressed = 0  # how many of the script's presses have been made
        self._end_ms = max(script.end_ms or 0, *(press.time_ms for press in script.presses), 0)

    @property
    def is_over(self) -> bool:
        is_played = self._pressed == len(self._script.presses) and self.run.time_ms >= self._end_ms
        return self.run.is_over or is_played

    def new_deck(self, groove: Groove) -> ReplayDeck | None:
        if not self._timetable.done:
            return None
        return ReplayDeck(self.run, self.crate, groove, self._timetable.result())

    def commands(self) -> list[Command]:
        return [
            Command(Crawl.PREVIOUS_FLOOR, "Floor", partial(self._turn_floors, -1)),
            Command(Crawl.NEXT_FLOOR, "Floor", partial(self._turn_floors, 1)),
            Command(InSong.SKIP, "End", self._skip),
            *super().commands(),
        ]

    def pause_choices(self) -> Sequence[Choice]:
        return [Choice("Watch again", self.retry, InSong.RETRY), Choice("Leave", self.walk_out, InSong.LEAVE)]

    def pause_rows(self) -> list[Row]:
        return super().pause_rows()[:1]  # the volume, without the offset

    def resume(self) -> None:
        self.jump(self.reached_ms)

    def foot_note(self, groove: Groove) -> str:
        replay = f"Replay by {self.order.player}" if self.order.player else "Replay"
        return f"{super().foot_note(groove)}  ·  {'Autoplay' if self._script.auto else replay}"

    def move_on(self) -> None:
        self._play_to(self.time_ms)

    def _play_to(self, time_ms: float) -> None:
        presses = self._script.presses
        while self._pressed < len(presses) and (press := presses[self._pressed]).time_ms <= time_ms:
            self.play(press, press.time_ms)
            self._pressed += 1
        self.play(None, math.floor(min(time_ms, self._end_ms)))

    def _skip(self) -> None:
        self.transport.stop()
        self._play_to(self._end_ms)
        self.end()

    def _turn_floors(self, step: int) -> None:
        if self.deck is None or self.is_over:
            return
        timetable, floor = self.deck.timetable, max(1, self.run.world.floor.number + step)
        if floor > len(timetable.falls):
            return
        self.jump(timetable.run.time_of(timetable.falls[floor - 1]))
        if step < 0:
            self.run, self._pressed = run_for(self._script), 0
        self._play_to(self.time_ms)
        self.deck = None  # so that the clock waits for that floor's record
        self.app.redraw()
