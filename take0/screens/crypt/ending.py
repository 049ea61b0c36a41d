"""The end of a run through the crypt."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple

from take0.crypt.ghost import CryptGhost
from take0.crypt.replay import save_crypt_replay
from take0.crypt.run import CryptReplay, CryptRun
from take0.crypt.world import Foe, Happening
from take0.cryptview.portraits import portrait
from take0.files.errors import Take0Error
from take0.files.names import unused
from take0.online.boards import Boards
from take0.online.viewing import crypt_board
from take0.screens.crypt.order import CrawlOrder
from take0.screens.navigator import Navigator
from take0.screens.pieces import chip_ending_at
from take0.screens.racing import draw_outcome
from take0.screens.standings import draw_sending, draw_standings
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.settings.model import Settings
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Crawl, Menu, OnBoard, Results
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen

_REVEAL_S = 0.8
_SEEDS = 1_000_000
_BESTS_SHOWN = 5
_PART_COLORS = (theme.GOLD, theme.PINK, theme.VIOLET, theme.CYAN)


class Ending(NamedTuple):
    """`order` starts the same crypt again. `place` is the run's among the bests, if it was stored."""

    order: CrawlOrder
    run: CryptRun
    place: int | None


def killer_of(run: CryptRun) -> Foe | None:
    blows = (event.subject for event in run.world.events if event.what is Happening.HURT)
    return next((foe for foe in blows if run.died and isinstance(foe, Foe)), None)


@dataclass(eq=False)
class EndingScreen(Screen):
    app: App
    settings: Settings
    profile: Profile
    paths: Paths
    boards: Boards
    go: Navigator
    ending: Ending

    def __post_init__(self) -> None:
        self.order, self.run, self.place = self.ending
        self._bests = self.profile.crypt.bests()
        self._shown_s = self.app.now()
        self._revealed = 1.0 if self.settings.reduced_motion else 0.0

    @property
    def animating(self) -> bool:
        return self._revealed < 1

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CLOSE, "Continue", self.app.pop),
            Command(Results.RETRY, self._retry_label, self._retry),
            Command(Crawl.NEW_CRYPT, "New crypt", self._start_new),
            Command(Results.WATCH, "Watch replay", self._watch),
            Command(OnBoard.OPEN, "Score boards", self._open_board, self.boards.is_named),
            Command(Menu.SAVE, "Save replay", self._save_replay),
        ]

    def draw(self, canvas: Canvas) -> None:
        self._revealed = max(self._revealed, theme.ease_out((self.app.now() - self._shown_s) / _REVEAL_S))
        canvas.backdrop()
        widgets.header(canvas, "The crypt")
        right = 1240 - chip_ending_at(canvas, f"SEED {self.run.seed}", 1240, 43, theme.MUTED, 14) - 8
        if script := self.order.script:
            chip_ending_at(canvas, "AUTOPLAY" if script.auto else "REPLAY", right, 43, theme.GOLD, 14)
        if ghost := self.order.ghost:
            score = ghost.scores[-1]
            draw_outcome(canvas, ghost.name, score, self.run.world.bee.score - score)
        self._draw_fate(canvas)
        canvas.panel((384, 84, 856, 572), edge=theme.EDGE, radius=16)
        self._draw_score(canvas)
        self._draw_parts(canvas)
        self._draw_bests(canvas)
        if self.boards.is_named:
            self._draw_board(canvas)
        widgets.hint_bar(canvas, self.commands())

    @property
    def _retry_label(self) -> str:
        return "Retry" if self.order.script is None else "Play this crypt"

    @property
    def _replay(self) -> CryptReplay:
        return self.order.script or self.run.replay()

    def _retry(self) -> None:
        self.app.replace(self.go.crypt_screen(replace(self.order, player="", script=None)))

    def _start_new(self) -> None:
        order = replace(self.order, player="", script=None, ghost=None, seed=random.randrange(1, _SEEDS))
        self.app.replace(self.go.crypt_screen(order))

    def _watch(self) -> None:
        """A watched run ends on a screen like this one, so it takes this one's place unless the run was played."""
        screen = self.go.crypt_screen(replace(self.order, script=self._replay, on_finish=None))
        (self.app.replace if self.order.script else self.app.push)(screen)

    def _open_board(self) -> None:
        self.app.push(self.go.crypt_board_screen(self.run.seed, self._race))

    def _race(self, seed: int, ghost: CryptGhost) -> None:
        self.app.push(
            self.go.crypt_screen(replace(self.order, player="", script=None, seed=seed, ghost=ghost))
        )

    def _save_replay(self) -> None:
        path = unused(self.paths.data / "replays" / f"Crypt {self.run.seed} {self.run.world.bee.score}.json")
        try:
            save_crypt_replay(self._replay, path)
        except Take0Error as error:
            self.app.warn(error.brief)
        else:
            self.app.toasts.show(f"Saved as {path}")

    def _draw_fate(self, canvas: Canvas) -> None:
        run, dancer = self.run, self.run.world.floor.dancer
        killer, color = killer_of(run), theme.RED if run.died else theme.GOLD
        canvas.panel((40, 84, 328, 572), edge=theme.EDGE, radius=16)
        canvas.gradient((60, 104, 288, 264), ((22, 16, 44), theme.mixed(theme.INK, color, 0.3)), 10)
        portrait(canvas, killer.kind if killer else dancer, (94, 126, 220, 220), risen=bool(killer))
        if killer:
            caption, name = "Brought down by", killer.kind.name
        elif run.died:
            caption, name = "A missed beat, under", dancer.name
        else:
            caption, name = "Out alive, past" if run.is_over else "Last seen with", dancer.name
        widgets.caption(canvas, caption, 60, 396, color)
        canvas.text(name, 60, 428, 30, face="BoldItalic", width=288)
        widgets.button(canvas, (60, 480, 288, 44), self._retry_label, self._retry, action=Results.RETRY)
        widgets.button(canvas, (60, 536, 288, 44), "Watch replay", self._watch, action=Results.WATCH)
        widgets.button(canvas, (60, 592, 288, 44), "Continue", self.app.pop, lit=True, action=Menu.CONFIRM)

    def _draw_score(self, canvas: Canvas) -> None:
        run, world = self.run, self.run.world
        widgets.caption(canvas, "Score", 424, 114)
        canvas.digits(f"{round(world.bee.score * self._revealed):,}", 420, 164, 84, theme.WHITE)
        if self.place:
            label = "A NEW BEST" if self.place == 1 else f"NUMBER {self.place} OF YOUR BESTS"
            widgets.chip(canvas, label, 424, 228, theme.GOLD, 15, solid=self.place == 1)
        figures = (
            ("Beats", f"{run.beats:,}", 424, 120),
            ("Time", theme.clock_text(run.time_ms), 556, 120),
            ("Weapon", world.bee.weapon.name.capitalize(), 688, 280),
        )
        for label, value, x, width in figures:
            widgets.caption(canvas, label, x, 268)
            canvas.text(value, x, 298, 30, theme.CYAN, "BoldItalic", width=width)
        gold, number = theme.GOLD, str(world.floor.number)
        canvas.panel((984, 98, 224, 224), theme.faded(gold, 0.09), 112, gold)
        canvas.text("FLOOR", 1096, 142, 13, theme.MUTED, "Bold", "center")
        canvas.text(number, 1092, 208, 96, gold, "BoldItalic", "center", glow=gold, alpha=self._revealed)
        canvas.text(world.floor.dancer.name, 1096, 276, 17, theme.MUTED, "Bold", "center")

    def _draw_parts(self, canvas: Canvas) -> None:
        parts = self.run.world.bee.parts
        canvas.fill((424, 334, 776, 1), theme.EDGE)
        for column, (name, color) in enumerate(zip(parts._fields, _PART_COLORS, strict=True)):
            x, points = 424 + 198 * column, parts[column]
            canvas.text(name.upper(), x, 356, 15, color, "BoldItalic")
            canvas.digits(f"{points:,}", x, 383, 28, theme.WHITE if points else theme.FAINT)
            widgets.meter(canvas, (x, 405, 182, 5), points / max(1, *parts) * self._revealed, (color, color))

    def _draw_bests(self, canvas: Canvas) -> None:
        """The top of the list. Its last row is this run's, if that lies further down. A board takes half its room."""
        width = 376 if self.boards.is_named else 776
        widgets.caption(canvas, "Your bests", 424, 442)
        rows = list(enumerate(self._bests, 1))
        shown = rows[:_BESTS_SHOWN]
        if self.place and _BESTS_SHOWN < self.place <= len(rows):
            shown[-1] = rows[self.place - 1]
        if not rows:
            canvas.text("A run of yours that scores is kept here.", 424, 478, 17, theme.FAINT)
        for row, (place, best) in enumerate(shown):
            y, is_this = 478 + 36 * row, place == self.place
            color = theme.GOLD if is_this else theme.WHITE
            fill = theme.faded(theme.GOLD, 0.14) if is_this else (255, 255, 255, 10)
            canvas.panel((424, y - 16, width, 32), fill, 8)
            canvas.digits(str(place), 458, y, 17, color if is_this else theme.MUTED, "right")
            canvas.digits(f"{best.score:,}", 570, y, 20, color, "right")
            canvas.text(f"Floor {best.floor}", 610, y, 16, color)
            if not self.boards.is_named:
                canvas.text(f"Seed {best.seed}", 730, y, 15, theme.MUTED, width=280)
            canvas.text(best.played_at[:10], 408 + width, y, 15, theme.MUTED, align="right")

    def _draw_board(self, canvas: Canvas) -> None:
        fetched = self.boards.page(crypt_board(self.run.seed))
        draw_standings(canvas, (824, 431, 376, 170), "This seed's board", fetched, self._open_board)
        if self.order.script is None:
            draw_sending(canvas, (824, 604, 376, 48), self.boards, self.run)
