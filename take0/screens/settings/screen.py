"""The settings pages, as take0-config and take0-play both show them."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from take0.live.sound import Sound
from take0.playfield.field import Playfield
from take0.playfield.pattern import draw_empty, draw_pattern
from take0.screens.lanes import LaneSetup
from take0.screens.navigator import Navigator
from take0.screens.pieces import cycled
from take0.screens.settings.binding import PREVIEW_CENTER
from take0.screens.settings.board.page import BoardPage
from take0.screens.settings.pages import Pages
from take0.store.profile import Profile
from take0.store.settings.model import DEFAULT_KEYS
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.form import Form

_TABS_TOP = 84
_TAB_GAP = 6
_FORM = (widgets.MARGIN, 136, 672, 520)
_MOVING_PAGES = ("Gameplay", "Display")


@dataclass(eq=False)
class SettingsScreen(Screen):
    """The pages of settings beside a preview of the lanes. Every change is in effect and stored at once."""

    app: App
    sound: Sound
    preferences: Preferences
    lanes: LaneSetup
    profile: Profile
    go: Navigator
    board: BoardPage
    page: str

    def __post_init__(self) -> None:
        self._pages = pages = Pages(self.app, self.sound, self.preferences, self.lanes, self.profile, self.go)
        rows = {
            "Keys": pages.keys,
            "Gameplay": pages.gameplay,
            "Sound": pages.audio,
            "Display": pages.display,
            "Library": pages.library,
            "General": pages.general,
            "Board": self.board.rows,
        }
        self._forms = {name: Form(make, _FORM) for name, make in rows.items()}
        self._shown: object = None

    @property
    def form(self) -> Form:
        return self._forms[self.page]

    @property
    def animating(self) -> bool:
        return self.page in _MOVING_PAGES

    def commands(self) -> list[Command]:
        return [
            Command(Menu.NEXT_PAGE, "Next page", partial(self._turn, 1)),
            Command(Menu.PREVIOUS_PAGE, "Previous page", partial(self._turn, -1), hint=False),
            *self.form.commands(),
            self.app.help,
            Command(Menu.BACK, "Done", self.app.pop),
        ]

    def enter(self) -> None:
        self.sound.find_device()

    def on_wheel(self, steps: int, at: Point) -> None:
        self.form.on_wheel(steps)

    def on_drop(self, paths: list[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self.page = "Library"
                self._pages.add_folder(path)
            else:
                self._pages.import_flash(path)

    def update(self, wall_s: float) -> None:
        output = self.sound.output
        output.recover()
        self.board.update()
        # Another program or a reopened device may change what is shown.
        if (state := (self.preferences.settings, output.session, output.problem)) != self._shown:
            self._shown = state
            self.app.redraw()

    def draw(self, canvas: Canvas) -> None:
        modes = list(DEFAULT_KEYS)
        canvas.backdrop(None, self.lanes.view().dim)
        keys = modes[min(self._forms["Keys"].focus, len(modes) - 1)]
        playfield = Playfield(keys, self.lanes.view(keys), PREVIEW_CENTER)
        labels = self.lanes.labels(keys)
        if self.page == "Board":
            self.board.draw_card(canvas)
        elif self.page == "Keys":
            draw_empty(canvas, playfield, labels, self.lanes.down(keys))
        else:
            draw_pattern(canvas, playfield, labels, self.app.now() if self.animating else None)
        widgets.header(canvas, "Settings")
        self._draw_tabs(canvas)
        self.form.draw(canvas)
        widgets.hint_bar(canvas, self.commands())

    def _draw_tabs(self, canvas: Canvas) -> None:
        """Each is as wide as its name, plus an equal share of the room that is left."""
        left: float = _FORM[0]
        widths = {name: canvas.text_width(name, 18, "Bold") for name in self._forms}
        spare = (_FORM[2] + _TAB_GAP - sum(widths.values())) / len(widths)
        for name, width in widths.items():
            box = (left, _TABS_TOP, width + spare - _TAB_GAP, 40)
            canvas.panel(box, theme.PANEL, 8)
            widgets.button(canvas, box, name, partial(self._open, name), lit=name == self.page)
            left += width + spare

    def _open(self, page: str) -> None:
        self.page = page
        if page == "Board":
            self.board.check()

    def _turn(self, step: int) -> None:
        self._open(cycled(list(self._forms), self.page, step))
