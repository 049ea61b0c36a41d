"""The path through the chapters."""

from collections.abc import Container, Sequence
from functools import cache, partial
from pathlib import Path

from take0.files.bundled import bundled_folder
from take0.files.errors import Take0Error
from take0.modes.chapters import TUTORIAL_KEY, Chapter, Mission, chapter_files, load_chapters
from take0.screens.covers import Covers
from take0.screens.lanes import LaneSetup
from take0.screens.navigator import Navigator
from take0.screens.pieces import draw_option
from take0.store.library.catalog import read_entry
from take0.store.library.locate import Locator
from take0.store.profile import Profile
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.chips import draw_chips
from take0.ways.mission import MissionPlay
from take0.ways.tutorial import LESSONS, Tutorial

_ROWS = 7
_MISSIONS = 4
_ABOUT_BOX = (472, 158, 736, 52)
_ABOUT_TUTORIAL = "Learn the game by playing it. Each lesson waits until you have done it."


class ChaptersScreen(Screen):
    """The chapters, and the missions of the chosen one. Row 0 is the tutorial, which opens the first."""

    def __init__(
        self, app: App, lanes: LaneSetup, profile: Profile, go: Navigator, song_folders: Sequence[Path]
    ) -> None:
        self.app = app
        self.lanes = lanes
        self.profile = profile
        self.go = go
        self.chapters: list[Chapter] = []
        roots = [bundled_folder() / "charts", *song_folders]
        for path in dict.fromkeys(chapter_files(roots)):
            try:
                self.chapters += load_chapters(path)
            except Take0Error as error:
                app.warn(str(error))
        self.row = self.index = 0
        self._entry_of = cache(lambda path: read_entry(path, Locator()))
        self._covers = Covers(self.app)
        self._is_new = True
        self._tried: str | None = None  # the key of the last mission played, while it isn't cleared

    @property
    def chapter(self) -> Chapter | None:
        return self.chapters[self.row - 1] if self.row else None

    @property
    def cleared(self) -> Container[str]:
        return self.profile.cleared

    def is_open(self, row: int) -> bool:
        if row <= 1:
            return row == 0 or TUTORIAL_KEY in self.cleared
        return self.chapters[row - 1].is_open(self.cleared)

    def commands(self) -> list[Command]:
        skip = (
            []
            if TUTORIAL_KEY in self.cleared
            else [Command(Menu.SKIP_TUTORIAL, "Skip the tutorial", self._skip)]
        )
        return [
            Command(Menu.LEFT, "Chapter", partial(self._move, -1)),
            Command(Menu.RIGHT, "Chapter", partial(self._move, 1)),
            Command(Menu.UP, "Mission", partial(self._move_mission, -1)),
            Command(Menu.DOWN, "Mission", partial(self._move_mission, 1)),
            Command(Menu.CONFIRM, "Play", self._play),
            *skip,
            self.app.help,
            Command(Menu.BACK, "Back", self.app.pop),
        ]

    def enter(self) -> None:
        """Move on to what is next, at first and whenever the chosen mission has just been cleared."""
        if self._is_new or (self._tried is not None and self._tried in self.cleared):
            self._is_new, self._tried = False, None
            todo = (
                (row, mission)
                for row in range(self.row, len(self.chapters) + 1)
                for mission, key in enumerate(self._keys(row))
                if key not in self.cleared and self.is_open(row)
            )
            self.row, self.index = next(todo, (self.row, self.index))

    def on_wheel(self, steps: int, at: Point) -> None:
        if at[0] < 440:
            self._move(-steps)
        else:
            self._move_mission(-steps)

    def draw(self, canvas: Canvas) -> None:
        chapter = self.chapter
        cover = None
        if chapter:
            cover, _ = self._covers.get(self._entry_of(chapter.missions[self.index].chart), 160)
        canvas.backdrop(cover)
        widgets.header(canvas, "Chapters")
        first = max(0, min(self.row - _ROWS // 2, len(self.chapters) + 1 - _ROWS))
        for row in range(first, min(first + _ROWS, len(self.chapters) + 1)):
            self._draw_row(canvas, row, 84 + 82 * (row - first))
        canvas.panel((440, 84, 800, 572), edge=theme.EDGE, radius=16)
        canvas.text(chapter.title if chapter else "Tutorial", 472, 128, 38, face="BoldItalic", width=736)
        if self.is_open(self.row):
            canvas.paragraph(chapter.about if chapter else _ABOUT_TUTORIAL, _ABOUT_BOX, 18)
        else:
            before = self.chapters[self.row - 2].title if self.row > 1 else "or skip the tutorial"
            advice = f"Finish {before} to open this. Its songs are all in Free play."
            canvas.paragraph(advice, _ABOUT_BOX, 18, theme.ORANGE)
        if chapter:
            first = max(0, min(self.index - 1, len(chapter.missions) - _MISSIONS))
            for index, mission in enumerate(chapter.missions[first : first + _MISSIONS], first):
                self._draw_mission(canvas, mission, index, 216 + 106 * (index - first))
        else:
            self._draw_lessons(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _keys(self, row: int) -> list[str]:
        return [mission.key for mission in self.chapters[row - 1].missions] if row else [TUTORIAL_KEY]

    def _draw_row(self, canvas: Canvas, row: int, top: float) -> None:
        keys = self._keys(row)
        is_open = self.is_open(row)
        draw_option(canvas, (40, top, 380, 74), row == self.row, partial(self._move, row - self.row))
        done = sum(key in self.cleared for key in keys)
        color = theme.GOLD if done == len(keys) else theme.CYAN if is_open else theme.FAINT
        canvas.dot(78, top + 37, 22, theme.faded(color, 0.2))
        canvas.text(str(row), 78, top + 37, 24, color, "BoldItalic", "center")
        title = self.chapters[row - 1].title if row else "Tutorial"
        canvas.text(title, 114, top + 26, 21, theme.WHITE if is_open else theme.FAINT, "Bold", width=290)
        state = "Cleared" if done == len(keys) else f"{done} of {len(keys)}" if is_open else "Locked"
        if row:
            state = f"{self.chapters[row - 1].book}  ·  {state}"
        elif not done:
            state = "Start here"
        canvas.text(state, 114, top + 52, 15, color, width=290)

    def _draw_mission(self, canvas: Canvas, mission: Mission, index: int, top: float) -> None:
        box = (464, top, 752, 98)
        entry = self._entry_of(mission.chart)
        chosen = index == self.index
        click = self._play if chosen else partial(self._move_mission, index - self.index)
        hovered = canvas.hotspot(box, click)
        canvas.panel(box, theme.HOVER if hovered else theme.RAISED, 12, theme.CYAN if chosen else None)
        if cover := self._covers.get(entry, 160)[0]:
            canvas.picture(cover, (474, top + 10, 78, 78), 8)
        x = 582 + canvas.text(entry.title, 568, top + 30, 23, face="Bold", width=280)
        details = "  ·  ".join([f"{entry.keys}K {entry.difficulty_name}", *mission.conditions.labels])
        canvas.text(entry.problem or details, x, top + 32, 16, theme.MUTED, width=1080 - x)
        cleared = mission.key in self.cleared
        goals = [goal.text for goal in mission.goals] or ["Reach the end"]
        color = theme.GREEN if cleared else theme.CYAN
        draw_chips(canvas, [(goal, color) for goal in goals], 568, top + 68, 636)
        if cleared:
            widgets.chip(canvas, "CLEARED", 1120, top + 30, theme.GOLD, 14, solid=True)

    def _draw_lessons(self, canvas: Canvas) -> None:
        for index, lesson in enumerate(LESSONS):
            top = 200 + 74 * index
            canvas.panel((464, top, 752, 66), theme.RAISED, 12)
            canvas.text(lesson.title, 488, top + 33, 26, theme.CYAN, "BoldItalic")
            text = lesson.text.format(keys=" ".join(self.lanes.labels(4)), fever=self.lanes.fever_label(4))
            lines = len(canvas.wrap(text, 590))
            canvas.paragraph(text, (600, top + 33 - 12.6 * lines, 590, 51), 18, theme.WHITE)
        widgets.button(canvas, (996, 582, 220, 56), "START", self._play, True, Menu.CONFIRM)
        if TUTORIAL_KEY not in self.cleared:
            widgets.button(canvas, (804, 582, 180, 56), "SKIP", self._skip, action=Menu.SKIP_TUTORIAL)

    def _skip(self) -> None:
        self.profile.cleared[TUTORIAL_KEY] = True
        self.row, self.index = max(self.row, min(1, len(self.chapters))), 0

    def _move(self, steps: int) -> None:
        self.row = max(0, min(len(self.chapters), self.row + steps))
        self.index = 0

    def _move_mission(self, steps: int) -> None:
        """Choose another mission. Past either end, it goes on into the next chapter."""
        mission = self.index + steps
        last = len(self._keys(self.row)) - 1
        if 0 <= mission <= last:
            self.index = mission
        elif 0 <= self.row + (step := 1 if mission > 0 else -1) <= len(self.chapters):
            self._move(step)
            self.index = 0 if step > 0 else len(self._keys(self.row)) - 1

    def _play(self) -> None:
        key = self._keys(self.row)[self.index]
        self._tried = None if key in self.cleared else key
        if self.chapter is None:
            self.go.play(Tutorial.resumed(self.cleared))
        elif self.is_open(self.row):
            mission = self.chapter.missions[self.index]
            self.go.play(MissionPlay(mission=mission, path=mission.chart, conditions=mission.conditions))
