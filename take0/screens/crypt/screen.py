"""The screen on which a run through the crypt is played."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from take0.chart.grid import Grid, Tempo
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse
from take0.crypt.run import CARD_BEATS, CryptRun, Press, judged
from take0.editing.tempo_taps import LAPSE_MS, TAPS_NEEDED, tapped_tempo, with_tap
from take0.live.screen import COUNTS
from take0.live.sound import Sound
from take0.pads import PREFIX
from take0.screens.crypt.decks import LiveDeck
from take0.screens.crypt.groove import Groove
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.record import Record
from take0.screens.crypt.stage import LEAD_IN_MS, CryptStage
from take0.screens.navigator import Navigator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.ui.app import App
from take0.ui.input.bindings import NUMBERED_PAD_KEYS, PAD_KEYS, Crawl, InSong, Menu, SetUp
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.theme import offset_text
from take0.ui.widgets.dialog import Choice

_NUDGE_MS = 5
_ACTS = {
    Crawl.UP: Act.UP,
    Crawl.DOWN: Act.DOWN,
    Crawl.LEFT: Act.LEFT,
    Crawl.RIGHT: Act.RIGHT,
    Crawl.HOLD: Act.HOLD,
}


def _controls() -> dict[str, Act]:
    """On a pad, the button that confirms also holds."""
    keys = {key: act for action, act in _ACTS.items() for key in action.keys}
    on_pads = {
        PREFIX + name: act
        for key, act in (keys | {Menu.CONFIRM.key: Act.HOLD}).items()
        for table in (PAD_KEYS, NUMBERED_PAD_KEYS)
        for name in table.get(key, "").split()
    }
    return keys | on_pads


def _run_of(order: CrawlOrder) -> CryptRun:
    """A resumed run keeps its pulses, so that from here on the music sets them."""
    if order.resume is None:
        return CryptRun(order.seed, floors=order.floors)
    return judged(replace(order.resume, pulses=order.resume.pulses or tuple(judged(order.resume).pulses)))


class CryptScreen(CryptStage[LiveDeck]):
    help_note = "The arrows or WASD step, dig and strike, once on each beat. Space holds."

    def __init__(
        self, app: App, sound: Sound, profile: Profile, paths: Paths, go: Navigator, order: CrawlOrder
    ) -> None:
        super().__init__(app, sound, profile, paths, go, order, _run_of(order), _controls())
        self._met: set[str] = set()
        self._retimed: dict[str, Record] = {}
        self._nudged_ms: dict[str, int] = {}  # by the record's title, since it was last tapped
        self._taps_ms: list[float] = []  # in the song's own time
        self._tapped_ms = self._deaf_until_ms = -math.inf
        self._key_s: float | None = None  # the date of the key being handled

    def new_deck(self, groove: Groove) -> LiveDeck:
        run = self.run
        if run.world.floor.number == 1:
            self.run = CryptRun(run.seed, Pulse(0, 0, groove.first.bpm), run.floors)
        deck = LiveDeck(self.run, self.crate, groove)
        self.jump(self.run.time_of(self.run.first_beat - CARD_BEATS) - LEAD_IN_MS)
        return deck

    def commands(self) -> list[Command]:
        return [
            Command(SetUp.TAP, "Tap the beat", self._tap),
            Command(InSong.EARLIER, "Nudge", partial(self._nudge, -_NUDGE_MS)),
            Command(InSong.LATER, "Nudge", partial(self._nudge, _NUDGE_MS)),
            Command(InSong.SLIGHTLY_EARLIER, "Nudge by 1 ms", partial(self._nudge, -1), hint=False),
            Command(InSong.SLIGHTLY_LATER, "Nudge by 1 ms", partial(self._nudge, 1), hint=False),
            *super().commands(),
        ]

    def pause_choices(self) -> Sequence[Choice]:
        floor = self.run.world.floor.number
        leave = f"Leave, and come back to floor {floor}" if floor > 1 else "Leave"
        return [Choice("Start over", self.retry, InSong.RETRY), Choice(leave, self.walk_out, InSong.LEAVE)]

    def on_key(self, key: Key) -> None:
        self._key_s = key.wall_s
        super().on_key(key)
        self._key_s = None

    def on_control(self, control: Act, down: bool, time_ms: int) -> None:
        if down and self.deck and time_ms >= self._deaf_until_ms:
            self.deck.keep_up(time_ms, time_ms + self.transport.offset_ms)
            self.play(Press(time_ms, control), time_ms)

    def move_on(self) -> None:
        self.play(None, math.floor(self.time_ms))
        self._met.update(foe.kind.name for foe in self.run.world.foes if foe.is_awake)

    def resume(self) -> None:
        """Count in on the beats before the next one to be played. Keys that tap along cost nothing."""
        run = self.run
        if self.deck is None:
            return
        super().resume()
        self._deaf_until_ms = run.window_of(run.beat)[0]
        self.view.count_in(run)
        bar_before_ms = run.time_of(run.beat - COUNTS - 1)
        self.time_ms = self._start_at_ms = min(self.time_ms, bar_before_ms)

    def leave(self) -> None:
        """All that is stored is stored here or at the end, since it waits for the disk."""
        super().leave()
        self.profile.crypt.meet(self._met)
        while self._retimed and self.order.on_retimed:
            self.order.on_retimed(self._retimed.popitem()[1])
        if not self.run.is_over and self.run.world.floor.number > 1:
            self.profile.crypt.leave(self.run, self.order.music)

    def keep(self) -> None:
        self.place = self.profile.crypt.keep(self.run, self.order.music)
        if self.run.world.bee.score:
            self.go.post_crawl(self.run)

    def foot_note(self, groove: Groove) -> str:
        note = super().foot_note(groove)
        if self.time_ms - self._tapped_ms < LAPSE_MS:
            taps = len(self._taps_ms)
            return f"{note}  ·  " + (f"tap {taps} of {TAPS_NEEDED}" if taps < TAPS_NEEDED else f"{taps} taps")
        nudged_ms = self._nudged_ms.get(groove.record.title)
        return f"{note}  ·  beats {offset_text(nudged_ms)}" if nudged_ms else note

    def _tap(self) -> None:
        time_ms = self.transport.time_ms(self._key_s or self.app.now())
        if self.deck is None or (song_ms := self.deck.song_ms(time_ms)) is None:
            return
        self._taps_ms, self._tapped_ms = with_tap(self._taps_ms, song_ms), time_ms
        record = self.deck.groove.record
        if tempo := tapped_tempo(self._taps_ms, Tempo(record.first_beat_ms, record.bpm)):
            self._nudged_ms.pop(record.title, None)
            self._retime(self.deck, record._replace(bpm=tempo.bpm, first_beat_ms=tempo.time_ms, grid=None))

    def _nudge(self, step_ms: int) -> None:
        if self.deck is None:
            return
        record = self.deck.groove.record
        self._nudged_ms[record.title] = self._nudged_ms.get(record.title, 0) + step_ms
        grid = record.grid and Grid(
            tuple(tempo._replace(time_ms=tempo.time_ms + step_ms) for tempo in record.grid.tempos)
        )
        self._retime(self.deck, record._replace(first_beat_ms=record.first_beat_ms + step_ms, grid=grid))

    def _retime(self, deck: LiveDeck, record: Record) -> None:
        deck.retime(record)
        if record.key:
            self._retimed[record.key] = record
