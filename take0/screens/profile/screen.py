"""The ratings of one key mode, with the chosen skill's graph, best runs and charts to play next."""

from datetime import datetime, timedelta
from functools import partial

from take0.analysis.skills import Skill, main_skill
from take0.chart.model import KEY_MODES
from take0.modes.rating.advice import Pick
from take0.modes.rating.ladder import COUNTED_RUNS, Ladder, Ratings
from take0.modes.rating.worth import NO_CREDIT, PAR
from take0.rules import Conditions
from take0.screens.covers import Covers
from take0.screens.navigator import Navigator
from take0.screens.pieces import chip_ending_at, counted, cycled, draw_option
from take0.screens.profile.graph import draw_graph
from take0.screens.profile.study import Study
from take0.store.library.scanning import Library
from take0.store.profile import Profile
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, Select
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ways.free import FreePlay

_COLORS = dict(
    zip(Skill, (theme.CYAN, theme.BLUE, theme.PINK, theme.GOLD, theme.GREEN, theme.VIOLET), strict=True)
)
_ABOUT = {
    Skill.OVERALL: "Charts of every kind",
    Skill.STREAMS: "Single notes from finger to finger",
    Skill.JACKS: "One finger again and again",
    Skill.CHORDS: "Several keys at once",
    Skill.HOLDS: "Long notes, and playing around them",
    Skill.STAMINA: "Keeping the pace for minutes",
}
_RECENT = timedelta(days=30)


class ProfileScreen(Screen):
    help_note = (
        f"A rating is on the scale of a chart's difficulty, and comes from your {COUNTED_RUNS} best ranked runs. "
        f"A run with {PAR:g}% precision earns its chart's difficulty."
    )

    def __init__(self, app: App, profile: Profile, library: Library, go: Navigator) -> None:
        self.app = app
        self.library = library
        self.go = go
        self.study = Study(profile)
        self.skill = Skill.OVERALL
        self.index = 0
        self._keys: int | None = None
        self._status = (0.0, False)  # as last drawn: the share of the work done, and whether a scan runs
        self._covers = Covers(app)

    @property
    def keys(self) -> int:
        """The chosen key mode; at first, the one with the most runs."""
        modes = self.study.career.modes if self.study.career else {}
        return self._keys or max(modes, key=lambda keys: modes[keys].run_count, default=KEY_MODES[0])

    @property
    def picks(self) -> list[Pick] | None:
        """None while they are being worked out."""
        return self.study.picks.get((self.keys, self.skill))

    def commands(self) -> list[Command]:
        return [
            Command(Menu.LEFT, "Skill", lambda: self._show(cycled(list(Skill), self.skill, -1))),
            Command(Menu.RIGHT, "Skill", lambda: self._show(cycled(list(Skill), self.skill))),
            Command(Menu.UP, "Chart", partial(self._move, -1)),
            Command(Menu.DOWN, "Chart", partial(self._move, 1)),
            Command(Menu.CONFIRM, "Play", lambda: self._play(self.index)),
            Command(Select.KEY_MODE, "Key mode", lambda: self._show_mode(cycled(KEY_MODES, self.keys))),
            self.app.help,
            Command(Menu.BACK, "Back", self.app.pop),
        ]

    def enter(self) -> None:
        self.library.wanted = True

    def leave(self) -> None:
        self.study.stop()

    def update(self, wall_s: float) -> None:
        if self.study.follow(self.library.songs, self.keys, self.skill):
            self._move(0)
            self.app.redraw()
        job = self.study.job
        if (status := (round((job and job.share) or 0, 2), self.library.scanning)) != self._status:
            self._status = status
            self.app.redraw()

    def on_wheel(self, steps: int, at: Point) -> None:
        self._move(-steps)

    def draw(self, canvas: Canvas) -> None:
        with self.study.paused(), self.library.paused():
            ratings, now = self.study.ratings(self.keys), datetime.now().astimezone()
            canvas.backdrop()
            widgets.header(canvas, "Profile")
            for place, keys in enumerate(KEY_MODES):
                rating = self.study.ratings(keys).ladders[Skill.OVERALL].rating
                label = f"{keys}K  {rating:.2f}" if rating else f"{keys}K"
                box = (688 + 112 * place, 24, 104, 38)
                widgets.button(canvas, box, label, partial(self._show_mode, keys), keys == self.keys)
            self._draw_skills(canvas, ratings, now)
            self._draw_history(canvas, ratings, now)
            self._draw_places(canvas, ratings.ladders[self.skill])
            self._draw_picks(canvas)
            widgets.hint_bar(canvas, self.commands())

    def _draw_skills(self, canvas: Canvas, ratings: Ratings, now: datetime) -> None:
        highest = max(ladder.rating for ladder in ratings.ladders.values())
        for place, (skill, ladder) in enumerate(ratings.ladders.items()):
            left, color = 40 + 202 * place, _COLORS[skill]
            draw_option(canvas, (left, 80, 190, 104), skill is self.skill, partial(self._show, skill))
            widgets.caption(canvas, skill, left + 16, 101, color)
            text, shade = (f"{ladder.rating:.2f}", theme.WHITE) if ladder.rating else ("–", theme.FAINT)
            canvas.text(text, left + 16, 136, 38, shade, "BoldItalic", width=106)
            if (gain := ladder.rating - ladder.rating_at(now - _RECENT)) >= 0.005:
                canvas.text(f"+{gain:.2f}", left + 174, 128, 15, theme.GREEN, "Bold", "right")
                canvas.text(f"{_RECENT.days} days", left + 174, 145, 12, theme.MUTED, align="right")
            widgets.meter(canvas, (left + 16, 164, 158, 6), ladder.rating / (highest or 1), (color, color))

    def _draw_history(self, canvas: Canvas, ratings: Ratings, now: datetime) -> None:
        canvas.panel((40, 196, 594, 208), theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, f"{self.keys}K {self.skill} over time", 60, 218)
        canvas.text(_ABOUT[self.skill], 614, 218, 14, theme.MUTED, align="right")
        if steps := ratings.ladders[self.skill].steps:
            draw_graph(canvas, (90, 244, 520, 126), steps, now, _COLORS[self.skill])
        elif self.study.career is None:
            canvas.text("Rating your runs…", 337, 292, 18, theme.MUTED, align="center")
            widgets.meter(canvas, (187, 318, 300, 8), self._status[0])
        else:
            text = (
                f"No run has earned this yet. Clear a {self.keys}K chart with over {NO_CREDIT}% precision, "
                "and nothing that makes it easier."
            )
            canvas.paragraph(text, (120, 280, 434, 80), 18, align="center")

    def _draw_places(self, canvas: Canvas, ladder: Ladder) -> None:
        canvas.panel((40, 416, 594, 248), theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, f"Runs that count  ·  {len(ladder.places)} of {COUNTED_RUNS}", 60, 438)
        if self.study.career and self.study.career.unmeasured:
            text = f"{counted(self.study.career.unmeasured, 'run')} left out: no chart or replay"
            canvas.text(text, 614, 438, 14, theme.ORANGE, align="right")
        for row, (value, _, run) in enumerate(ladder.places):
            y, worth = 464 + 20.5 * row, run.worth
            x = 68 + canvas.text(worth.title, 60, y, 15, width=250)
            canvas.text(worth.difficulty_name, x, y, 14, theme.MUTED, width=430 - x)
            if run.rate != 1:
                canvas.text(f"{run.rate:g}×", 482, y, 14, theme.GOLD, align="right")
            canvas.text(f"{worth.precision:.1f}%", 552, y, 14, theme.MUTED, align="right")
            canvas.text(f"{value:.2f}", 614, y, 15, _COLORS[self.skill], "Bold", "right")

    def _draw_picks(self, canvas: Canvas) -> None:
        canvas.panel((646, 196, 594, 468), theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, "What to play next", 666, 218)
        if self.picks:
            canvas.text(f"Gain at {PAR:g}% precision", 1220, 218, 14, theme.MUTED, align="right")
            for index, pick in enumerate(self.picks):
                self._draw_pick(canvas, index, pick, 238 + 84 * index)
            return
        text = f"No {self.keys}K chart in your library trains this at your level. Add songs in Free play."
        if self.picks is None or self.library.scanning:
            text = "Looking through your library…"
        canvas.paragraph(text, (726, 400, 434, 80), 18, align="center")

    def _draw_pick(self, canvas: Canvas, index: int, pick: Pick, top: float) -> None:
        entry, chosen = pick.entry, index == self.index
        click = partial(self._play, index) if chosen else partial(self._move, index - self.index)
        draw_option(canvas, (658, top, 570, 78), chosen, click)
        if cover := self._covers.get(entry, 160)[0]:
            canvas.picture(cover, (666, top + 8, 62, 62), 8)
        canvas.text(entry.title, 742, top + 25, 21, face="Bold", width=390)
        x = 742.0
        if pick.rate != 1:
            x += widgets.chip(canvas, f"{pick.rate:g}×", x, top + 55, theme.GOLD, solid=True) + 8
        length = theme.clock_text(entry.length_ms / pick.rate)
        details = (f"{pick.skills[Skill.OVERALL]:.2f}", length, entry.difficulty_name, entry.artist)
        canvas.text("  ·  ".join(filter(None, details)), x, top + 55, 15, theme.MUTED, width=1124 - x)
        if pick.gain >= 0.005:
            canvas.text(f"+{pick.gain:.2f}", 1214, top + 25, 21, theme.GREEN, "Bold", "right")
        kind = main_skill(pick.skills)
        chip_ending_at(canvas, kind.upper(), 1214, top + 55, _COLORS[kind], 12)

    def _show(self, skill: Skill) -> None:
        self.skill, self.index = skill, 0

    def _show_mode(self, keys: int) -> None:
        self._keys, self.index = keys, 0

    def _move(self, steps: int) -> None:
        self.index = max(0, min(len(self.picks or ()) - 1, self.index + steps))

    def _play(self, index: int) -> None:
        if self.picks:
            entry, rate, *_ = self.picks[index]
            self.go.play(FreePlay(path=entry.path, conditions=Conditions(rate=rate)))
