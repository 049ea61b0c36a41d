"""What a run and a watched replay share: the music, the picture, the sounds and the way out."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Generic, TypeVar

from take0.crypt.places import Act
from take0.crypt.run import CryptRun, Press
from take0.cryptview.options import Options
from take0.cryptview.view import FOOT_LEFT, FOOT_RIGHT, CryptView
from take0.files.errors import Take0Error
from take0.live.pause import SoundRows
from take0.live.screen import SongScreen
from take0.live.sound import Sound
from take0.screens.crypt.crate import Crate
from take0.screens.crypt.decks import Deck
from take0.screens.crypt.groove import Groove
from take0.screens.crypt.order import CrawlOrder
from take0.screens.crypt.sounds import sound_bank, sounds_of
from take0.screens.navigator import Navigator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.commands import hints
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.form import Row

AnyDeck = TypeVar("AnyDeck", bound=Deck)

LEAD_IN_MS = 600  # before a floor's first beat, where the screen opens on it
_DISC = ((17, (44, 40, 72)), (12, (28, 26, 50)), (7, theme.GOLD), (2, theme.INK))  # radii and colours
_WARNING_S = 12
_LINGER_MS = 1600  # after the last beat


class CryptStage(SongScreen[Act], Generic[AnyDeck]):
    """The transport's time is the run's. The clock waits until the first record is open, and there is a `deck`."""

    def __init__(
        self,
        app: App,
        sound: Sound,
        profile: Profile,
        paths: Paths,
        go: Navigator,
        order: CrawlOrder,
        run: CryptRun,
        controls: Mapping[str, Act],
    ) -> None:
        super().__init__(app, sound.transport(None), -LEAD_IN_MS, controls)
        self.sound = sound
        self.profile = profile
        self.paths = paths
        self.go = go
        self.order = order
        self.run = run
        self.crate = Crate(order.records, paths.cache, self.warn)
        self.crate.fetch(run.world.floor.number)
        self.deck: AnyDeck | None = None
        self.view = CryptView(
            Options.of(sound.preferences.settings, lessons=order.script is None), order.ghost
        )
        self.place: int | None = None  # among the bests
        self._sounds = {name: sound.as_effect(samples) for name, samples in sound_bank().items()}
        self._had_sound = sound.output.working
        self.warning = ""
        self._warned_s = -math.inf
        self._ended_ms: float | None = None
        self._foot: object = None  # what it showed last

    def new_deck(self, groove: Groove) -> AnyDeck | None:
        """Set the run up for its first record. None asks for more time."""
        raise NotImplementedError

    def move_on(self) -> None:
        """Bring the run up to `time_ms`."""
        raise NotImplementedError

    def keep(self) -> None:
        """Store the run, which is over."""

    def foot_note(self, groove: Groove) -> str:
        """The line below the record's name."""
        return f"{self.run.pulse_at(self.run.beat).bpm:.5g} BPM"

    @property
    def is_over(self) -> bool:
        return self.run.is_over

    @property
    def heard_ms(self) -> float:
        """Where the music is. The offset moves the judging alone."""
        return self.time_ms + self.transport.offset_ms

    @property
    def view_ms(self) -> float:
        return self.heard_ms - self.transport.visual_offset_ms

    def update(self, wall_s: float) -> None:
        if self.deck:
            super().update(wall_s)
        elif (groove := self.crate.groove(self.run.world.floor.number)) and (deck := self.new_deck(groove)):
            self.deck, self.transport.song = deck, deck.medley
            deck.keep_up(self.time_ms, self.heard_ms)
            self.view.prepare(self.app.canvas, self.run)
            self.app.redraw()
            if not self.sound.output.working:
                self.warn("The sound device can't be used, so the beat goes on in silence.")

    def advance(self) -> None:
        assert self.deck
        self.deck.keep_up(self.time_ms, self.heard_ms)
        self.move_on()
        if self.is_over:
            self._conclude()
        if self._ended_ms is not None:
            share_left = 1 - (self.time_ms - self._ended_ms) / _LINGER_MS
            self.transport.volume = self.sound.music_volume * max(0.0, 2 * share_left - 1)
            if share_left <= 0:
                self.end()

    def play(self, press: Press | None, time_ms: int) -> None:
        """Let time pass, make the press if there is one, and sound what happens."""
        run = self.run
        self._sound_turn(lambda: run.advance(time_ms))
        if press:
            had_chain = run.world.bee.chain > 0
            self._sound_turn(lambda: run.press(press))
            if had_chain and not run.world.bee.chain:
                self._sound("slip")

    def warn(self, text: str) -> None:
        """Say it below the floor and in the pause menu, since a toast could hide the bee."""
        self.warning, self._warned_s = text, self.app.now()

    def pause(self, reason: str = "") -> None:
        if self.is_over:
            self.end()
        else:
            super().pause(reason or self.warning)

    def pause_rows(self) -> list[Row]:
        return SoundRows(self.sound, self.transport).rows()

    def leave(self) -> None:
        super().leave()
        if self.is_over:
            self._conclude()

    def again(self) -> CrawlOrder:
        """The order for the same crypt from its start."""
        floors = self.order.floors if self.order.script else self.run.floors
        return replace(self.order, seed=self.run.seed, floors=floors, records=self.crate.records, resume=None)

    def retry(self) -> None:
        self.app.replace(self.go.crypt_screen(self.again()))

    def end(self) -> None:
        self._conclude()
        if self.order.ends_program:
            self.app.quit()
        else:
            self.app.replace(self.go.crypt_ending_screen(self.again(), self.run, self.place))

    def walk_out(self) -> None:
        """Leave before the run is over."""
        self._tell_listener()
        if self.order.ends_program:
            self.app.quit()
        else:
            self.app.pop()

    def draw(self, canvas: Canvas) -> None:
        if self.deck is None:
            with canvas.region(canvas.window):
                canvas.fill(canvas.window, theme.INK)
                canvas.text("Putting the record on", 640, 360, 26, theme.MUTED, "BoldItalic", "center")
            return
        self.view.draw(canvas, self.run, self.view_ms)
        groove = self.deck.groove
        warning = self.warning if self.app.now() - self._warned_s < _WARNING_S else ""
        foot = groove.record.title, self.foot_note(groove), warning, bool(canvas.pad_buttons)
        if canvas.fresh or foot != self._foot:
            self._foot = foot
            self._draw_foot(canvas, *foot[:3])

    def _draw_foot(self, canvas: Canvas, title: str, note: str, warning: str) -> None:
        left, top, width, height = FOOT_LEFT
        with canvas.region(FOOT_LEFT):
            canvas.fill(FOOT_LEFT, theme.INK)
            x, y = left + 34, top + height / 2
            if warning:
                canvas.paragraph(warning, (left + 16, top + 6, width - 20, height - 8), 14, theme.ORANGE)
            else:
                for radius, color in _DISC:
                    canvas.dot(x, y, radius, color)
                canvas.text(title, x + 28, y - 9, 16, face="Bold", width=width - 74)
                canvas.text(note, x + 28, y + 11, 14, theme.MUTED, width=width - 74)
        with canvas.region(FOOT_RIGHT):
            canvas.fill(FOOT_RIGHT, theme.INK)
            x = FOOT_RIGHT[0] + 28
            for hint in hints(self.commands(), on_pad=canvas.pad_buttons):
                x += widgets.hint(canvas, hint, x, y) + 14

    def _sound_turn(self, step: Callable[[], None]) -> None:
        before = self.run.last_turn
        step()
        if (turn := self.run.last_turn) and turn is not before:
            for name in sounds_of(turn.after.events):
                self._sound(name)

    def _sound(self, name: str) -> None:
        if self.transport.playing:  # and not while a replay is wound on
            self.sound.output.play_effect(self._sounds[name])

    def _conclude(self) -> None:
        if self._ended_ms is None:
            self._ended_ms = self.time_ms
            if self.run.died:
                self._sound("death")
            self.keep()
            self._tell_listener()

    def _tell_listener(self) -> None:
        try:
            if self.order.on_finish:
                self.order.on_finish(self.run)
        except Take0Error as error:
            self.app.warn(error.brief)
