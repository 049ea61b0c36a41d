"""Setting up a course, beside the bests."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from take0.chart.entries import ChartEntry, SongEntry
from take0.files.errors import Take0Error
from take0.modes.course import (
    ANY_RANGES,
    DEFAULT_INTENSITY,
    DEFAULT_STAGES,
    USUAL_LENGTHS,
    Ranges,
    clear_bonus,
    course_key,
    deal_course,
    playable_charts,
)
from take0.modes.curses import INTENSITIES, curses_at
from take0.modes.spans import Span, difficulties_text, lengths_text
from take0.screens.navigator import Navigator
from take0.screens.pieces import counted
from take0.screens.play.course.stages import StagesScreen
from take0.store.library.scanning import Library
from take0.store.profile import Profile
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, Typing
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.form import Form, Row, Stepper, Text
from take0.ui.widgets.textfield import TextField
from take0.ways.way import Audience

_LENGTHS = (3, 5, 7, 9)
_INTENSITY_NAMES = dict(zip(INTENSITIES, ("Mild", "Firm", "Harsh", "Cruel", "Merciless"), strict=True))
_DIFFICULTIES = (Span(0, 2), *(Span(low, low + 2) for low in range(1, 7)), Span(4), Span(6))
_SONG_LENGTHS = (Span(30, 120), Span(60, 180), Span(120, 240), Span(180, 360), Span(300), Span())
_SEED_ROW = 5
_SEED_DIGITS = 18
_ADVICE_BOX = (226, 606, 244, 48)
_ABOUT = "Songs from your library, from easy to hard, on one HP bar. Every stage after the first is cursed."


@dataclass(frozen=True)
class CourseOrder:
    """The choices that the set-up opens with. With `auto`, or an audience that ends the program, it starts at once."""

    stages: int = DEFAULT_STAGES
    intensity: int = DEFAULT_INTENSITY
    seed: int | None = None
    keys: int | None = None
    auto: bool = False
    audience: Audience = field(default_factory=Audience)
    ranges: Ranges = ANY_RANGES


@dataclass(eq=False)
class CourseScreen(Screen):
    app: App
    preferences: Preferences
    profile: Profile
    library: Library
    go: Navigator
    order: CourseOrder

    def __post_init__(self) -> None:
        self.stages = self.order.stages
        self.intensity = self.order.intensity
        self.seed = TextField("" if self.order.seed is None else str(self.order.seed), "Random")
        self.form = Form(self._rows, (40, 184, 620, 402))
        self._keys = self.order.keys
        # It starts only after the scan, so that a seed repeats.
        self._starting = self.order.auto or self.order.audience.ends_program
        self._songs: Sequence[SongEntry] = ()
        self.ranges = self.order.ranges
        self._charts: dict[int, list[ChartEntry]] = {}
        self._pool_size = cache(lambda keys, ranges: len(ranges.pool(self._charts.get(keys, ()))))
        self._scanning = False

    @property
    def keys(self) -> int:
        fitting = (keys for keys in self._charts if self._pool_size(keys, self.order.ranges))
        return self._keys or next(fitting, 4)

    @property
    def typing(self) -> bool:
        return self.form.focus == _SEED_ROW

    def commands(self) -> list[Command]:
        return [
            Command(Menu.CONFIRM, "Start", self._ask_to_start),
            *self.form.commands(),
            self.app.help,
            Command(Menu.BACK, "Back", self.app.pop),
        ]

    def enter(self) -> None:
        self.library.wanted = True

    def update(self, wall_s: float) -> None:
        scanning, songs = self.library.scanning, self.library.songs
        if songs is not self._songs or scanning != self._scanning:
            self._songs, self._scanning = songs, scanning
            self._charts = playable_charts(songs)
            self._pool_size.cache_clear()
            self.app.redraw()
        if self._starting and not scanning:
            self._starting = False
            self._start()

    def on_key(self, key: Key) -> None:
        if not (self.typing and not key.asks_for(Typing.PASTE) and self.seed.on_key(key)):
            super().on_key(key)

    def on_text(self, text: str, composing: bool) -> None:
        if self.typing and text.isdecimal() and len(self.seed.text + text) <= _SEED_DIGITS:
            self.seed.on_text(text, composing)

    def on_wheel(self, steps: int, at: Point) -> None:
        self.form.on_wheel(steps)

    def draw(self, canvas: Canvas) -> None:
        canvas.backdrop()
        widgets.header(canvas, "Course Challenge")
        canvas.text("How far can you get?", 40, 104, 34, face="BoldItalic")
        canvas.paragraph(_ABOUT, (40, 130, 620, 52), 18)
        self.form.draw(canvas)
        widgets.caption(canvas, "Clear bonus", 44, 608)
        canvas.text(f"+{clear_bonus(self.stages, self.intensity):,}", 44, 638, 30, theme.GOLD, "BoldItalic")
        label = "WAITING…" if self._starting else "START"
        widgets.button(canvas, (480, 600, 180, 56), label, self._ask_to_start, True, Menu.CONFIRM)
        if self._scanning:
            canvas.paragraph("Reading your library. The course starts once that is done.", _ADVICE_BOX, 16)
        elif size := self._pool_size(self.keys, self.ranges):
            canvas.text(f"Drawn from {counted(size, 'chart')}", 464, 628, 16, theme.MUTED, align="right")
        else:
            advice = "No chart fits. Widen the ranges, or pick another key mode."
            if self.keys not in self._charts:
                advice = f"No {self.keys}K chart has its song. Add songs in Free play."
            canvas.paragraph(advice, _ADVICE_BOX, 16, theme.ORANGE)
        self._draw_bests(canvas)
        self._draw_curses(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _rows(self) -> list[Row]:
        def setter(name: str) -> Callable[[int], None]:
            return partial(setattr, self, name)

        harshness = f"Under a curse, a Break costs {curses_at(self.intensity)[0].break_hp} HP."
        modes = sorted({*self._charts, self.keys})
        lengths = sorted({*_LENGTHS, self.order.stages})
        intensity_help = f"Higher makes curses harsher and the clear bonus bigger. {harshness}"
        seed_help = "Type a number to repeat a course, or to race a friend who has the same songs."
        stages_help = "Songs repeat if the library has too few."
        set_intensity = setter("intensity")
        keys_help = "Every stage is in this key mode."
        return [
            Stepper("Key mode", keys_help, self.keys, setter("_keys"), modes, "{}K".format),
            Stepper("Stages", stages_help, self.stages, setter("stages"), lengths),
            Stepper("Intensity", intensity_help, self.intensity, set_intensity, INTENSITIES, _intensity_text),
            self._range_row("Difficulty", "difficulties", _DIFFICULTIES, difficulties_text, "Any"),
            self._range_row(
                "Song length", "lengths", _SONG_LENGTHS, lengths_text, lengths_text(USUAL_LENGTHS)
            ),
            Text("Seed", seed_help, self.seed),
        ]

    def _range_row(
        self, label: str, name: str, spans: Sequence[Span], text: Callable[[Span], str], default: str
    ) -> Row:
        def change(span: Span | None) -> None:
            self.ranges = replace(self.ranges, **{name: span})

        options = list(dict.fromkeys([None, getattr(self.order.ranges, name), *spans]))
        about = "The stages come from the charts in this range. Each range has its own bests."
        chosen = getattr(self.ranges, name)
        return Stepper(label, about, chosen, change, options, lambda span: text(span) if span else default)

    def _draw_bests(self, canvas: Canvas) -> None:
        canvas.panel((690, 84, 550, 270), theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, f"Your bests  ·  {self.keys}K  ·  {self.stages} stages", 718, 112)
        for place, intensity in enumerate(INTENSITIES):
            box = (702, 132 + 42 * place, 526, 40)
            y = 152 + 42 * place
            chosen = intensity == self.intensity
            if canvas.hotspot(box, partial(setattr, self, "intensity", intensity)) or chosen:
                canvas.panel(box, theme.RAISED, 9)
            color = theme.WHITE if chosen else theme.MUTED
            canvas.text(_intensity_text(intensity), 718, y, 18, color, "Bold")
            key = course_key(
                self.keys, self.stages, intensity, self.preferences.settings.ruleset, self.ranges
            )
            if best := self.profile.course_bests.get(key):
                cleared = best.stages_cleared >= self.stages
                reached = "CLEARED" if cleared else f"REACHED STAGE {best.stages_cleared + 1}"
                widgets.chip(canvas, reached, 890, y, theme.GOLD if cleared else theme.CYAN)
                canvas.text(f"{best.score:,}", 1212, y, 20, theme.WHITE, "Bold", "right")
            else:
                canvas.text("Not played yet", 1212, y, 16, theme.FAINT, align="right")

    def _draw_curses(self, canvas: Canvas) -> None:
        canvas.panel((690, 368, 550, 288), theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, f"The curses at intensity {self.intensity}", 718, 396)
        for place, curse in enumerate(curses_at(self.intensity, self.preferences.settings.reduced_motion)):
            canvas.text(curse.name, 718, 426 + 26 * place, 16, theme.VIOLET, "Bold")
            canvas.text(curse.about, 840, 426 + 26 * place, 16, theme.MUTED, width=380)

    def _ask_to_start(self) -> None:
        self._starting = True

    def _start(self) -> None:
        seed = int(self.seed.text) if self.seed.text.removeprefix("-").isdecimal() else None
        still = self.preferences.settings.reduced_motion
        auto, audience = self.order.auto, self.order.audience
        try:
            course = deal_course(
                self._songs, self.stages, self.intensity, seed, self.keys, still, self.ranges
            )
            course.ruleset = self.preferences.settings.ruleset
        except Take0Error as error:
            if audience.ends_program:
                raise
            self.app.warn(error.brief)
        else:
            stages = StagesScreen(self.app, self.preferences, self.profile, self.go, course, auto, audience)
            self.app.push(stages)


def _intensity_text(intensity: int) -> str:
    return f"{intensity}  {_INTENSITY_NAMES[intensity]}"
