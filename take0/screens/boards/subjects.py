"""What a board is about: a chart, the event or the crypt. Each has its columns, and its way to use a replay."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import ClassVar

from take0.crypt.ghost import CryptGhost
from take0.crypt.run import CryptReplay
from take0.files.errors import Take0Error
from take0.online.answers import Entry
from take0.online.viewing import Board
from take0.rules import Replay
from take0.rules.conditions import MODS
from take0.rules.ghost import Ghost
from take0.screens.crypt.order import CrawlOrder
from take0.screens.grades import badge_color, rank_color
from take0.screens.navigator import Navigator
from take0.screens.racing import start_race
from take0.ui import theme
from take0.ui.app import App
from take0.ui.render.canvas import Canvas
from take0.ui.render.picture import Picture
from take0.ui.widgets.chips import draw_chips
from take0.ui.widgets.jobs import run_job
from take0.ways.free import FreePlay
from take0.ways.watching import Watching

AnyReplay = Replay | CryptReplay


@dataclass(frozen=True)
class Subject:
    """`tabs` are its boards by their labels. `watch` and `race` may raise Take0Error."""

    app: App
    go: Navigator
    title: str
    about: str
    tabs: Mapping[str, Board]
    cover: Picture | None

    columns: ClassVar[Mapping[str, float]]  # the captions after the score's, and where they start

    def draw_figures(self, canvas: Canvas, entry: Entry, y: float) -> None:
        raise NotImplementedError

    def watch(self, name: str, replay: AnyReplay) -> None:
        raise NotImplementedError

    def race(self, name: str, replay: AnyReplay) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class ChartSubject(Subject):
    """A race is played like `way`."""

    way: FreePlay

    columns: ClassVar = {"Rank": 606, "Accuracy": 680, "Combo": 780}

    def draw_figures(self, canvas: Canvas, entry: Entry, y: float) -> None:
        rank_x, accuracy_x, combo_x = self.columns.values()
        canvas.text(entry.rank, rank_x, y, 21, rank_color(entry.rank), "BoldItalic", width=64)
        canvas.text(f"{entry.accuracy:.2f}%", accuracy_x, y, 17)
        canvas.text(f"{entry.max_combo:,}", combo_x, y, 17, width=72)
        labels = [] if entry.rate == 1 else [f"{entry.rate:g}×"]
        labels += [MODS[name].label for name in entry.mods if name in MODS]
        chips = [(entry.badge[:20], badge_color(entry.badge)), *((label, theme.VIOLET) for label in labels)]
        draw_chips(canvas, [(label.upper(), color) for label, color in chips if label], 860, y, 250, 42, 12)

    def watch(self, name: str, replay: AnyReplay) -> None:
        way = self.way
        self.go.play(
            Watching(path=way.path, song=way.song, art=way.art, script=_of_lanes(replay), player=name)
        )

    def race(self, name: str, replay: AnyReplay) -> None:
        start_race(self.app, self.go, self.way, Ghost(name, _of_lanes(replay)))


@dataclass(frozen=True)
class CryptSubject(Subject):
    """`play` starts a seed against a ghost, to the player's own music. A replay is watched to the soundtrack."""

    play: Callable[[int, CryptGhost], object]

    columns: ClassVar = {"Floor": 680, "Seed": 780}

    def draw_figures(self, canvas: Canvas, entry: Entry, y: float) -> None:
        floor_x, seed_x = self.columns.values()
        canvas.text(str(entry.floor), floor_x, y, 21, theme.GOLD, "BoldItalic", width=90)
        canvas.text(str(entry.seed), seed_x, y, 17, width=300)

    def watch(self, name: str, replay: AnyReplay) -> None:
        script = _of_crypt(replay)
        self.app.push(self.go.crypt_screen(CrawlOrder(script.seed, script=script, player=name)))

    def race(self, name: str, replay: AnyReplay) -> None:
        script = _of_crypt(replay)
        run_job(
            self.app,
            "Loading",
            lambda _: CryptGhost.of(name, script),
            lambda ghost: self.play(script.seed, ghost),
        )


def _of_lanes(replay: AnyReplay) -> Replay:
    if not isinstance(replay, Replay):
        raise Take0Error("this replay is for the crypt, not for a chart")
    return replay


def _of_crypt(replay: AnyReplay) -> CryptReplay:
    if not isinstance(replay, CryptReplay):
        raise Take0Error("this replay is for a chart, not for the crypt")
    return replay
