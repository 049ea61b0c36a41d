"""The set-up screen: every look of the playfield, for all key modes or for one, beside lanes that play."""

from collections.abc import Callable
from functools import partial
from typing import Any

from take0.playfield.demo import Demo
from take0.playfield.field import Playfield
from take0.playfield.scenery import column_boxes
from take0.playfield.view import widest_scale
from take0.screens.lanes import LaneSetup, speed_slider
from take0.screens.pieces import cycled
from take0.screens.settings.binding import PREVIEW_CENTER
from take0.store.settings.kinds import OFF, Height, Number, OneOf
from take0.store.settings.looks import LOOKS, own_name
from take0.store.settings.model import DEFAULT_KEYS, Settings
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Control, Menu
from take0.ui.input.commands import Command
from take0.ui.render.canvas import Canvas, Point
from take0.ui.screen import Screen
from take0.ui.widgets.form import Form, Row, Slider, Stepper, Toggle

_TABS_TOP = 84
_FORM = (widgets.MARGIN, 136, 672, 520)
_MODES = [None, *DEFAULT_KEYS]  # None stands for the values that all modes share
_WORDS = {"equipped": "As in Rewards", "center": "Centre"}
_MAP_SCALE = 0.075


class LooksScreen(Screen):
    """Every change is in effect and stored at once. A dot marks a value that is a key mode's own."""

    def __init__(self, app: App, preferences: Preferences, lanes: LaneSetup) -> None:
        self.app = app
        self.preferences = preferences
        self.lanes = lanes
        self.mode: int | None = None
        self.form = Form(lambda: [self._row(name) for name in LOOKS], _FORM)
        self._demo = Demo(min(DEFAULT_KEYS), app.now())

    @property
    def animating(self) -> bool:
        return True

    @property
    def settings(self) -> Settings:
        shared = self.preferences.settings
        return shared if self.mode is None else shared.for_mode(self.mode)

    def commands(self) -> list[Command]:
        return [
            Command(Menu.NEXT_PAGE, "Key mode", partial(self._turn, 1)),
            Command(Menu.PREVIOUS_PAGE, "Previous key mode", partial(self._turn, -1), hint=False),
            *self.form.commands(),
            Command(Control.RESET, "Reset", self._reset),
            self.app.help,
            Command(Menu.BACK, "Done", self.app.pop),
        ]

    def on_wheel(self, steps: int, at: Point) -> None:
        self.form.on_wheel(steps)

    def draw(self, canvas: Canvas) -> None:
        view, keys = self.lanes.view(self.mode), self._demo.keys
        canvas.backdrop(None, view.dim)
        playfield = Playfield(keys, view, PREVIEW_CENTER)
        self._demo.draw(
            canvas, playfield, self.lanes.labels(keys), self.lanes.fever_label(keys), self.app.now()
        )
        widgets.header(canvas, "Playfield")
        left, _, width, _ = _FORM
        _draw_map(canvas, Playfield(keys, view), left + width - theme.WIDTH * _MAP_SCALE, 18)
        pitch = (width + 6) / len(_MODES)
        for index, mode in enumerate(_MODES):
            box = (left + index * pitch, _TABS_TOP, pitch - 6, 40)
            label = "All modes" if mode is None else f"{mode}K" + (" •" if self._own(mode) else "")
            canvas.panel(box, theme.PANEL, 8)
            widgets.button(canvas, box, label, partial(self._open, mode), lit=mode == self.mode)
        self.form.draw(canvas)
        with canvas.clip((0, 0, left + width + 12, theme.HEIGHT)):  # the lanes are seen to their end
            widgets.hint_bar(canvas, self.commands())

    def _own(self, mode: int | None) -> list[str]:
        """The looks for which a key mode has its own value."""
        return [] if mode is None else list(self.preferences.settings.own_looks.get(mode, ()))

    def _row(self, name: str) -> Row:
        row = self._plain_row(name)
        if name in self._own(self.mode):
            row.label += " •"
            row.help += f" This value is {self.mode}K's own."
        elif self.mode is None and (modes := [f"{mode}K" for mode in _MODES if name in self._own(mode)]):
            row.help += f" Set apart in {', '.join(modes)}."
        return row

    def _plain_row(self, name: str) -> Row:
        label, kind, about = LOOKS[name]
        value, change = getattr(self.settings, name), partial(self._set, name)
        if name == "speed":
            about = "How long a note is on screen. Shift moves ten steps."
            return speed_slider(self.lanes.view(self.mode), change, about)
        if name == "skin":
            names = list(dict.fromkeys(["", *self.lanes.skins.names, value]))
            return Stepper(label, about, value, change, names, lambda skin: skin or "None")
        if isinstance(kind, Height):
            return _height_row(label, about, value, change, kind.number)
        if isinstance(kind, Number):
            high: float = kind.high
            if name == "lane_width" and self.mode is not None:
                high = min(high, 100 * widest_scale(self.mode) // kind.stride * kind.stride)
            text = {"%": "{:g}%", "px": "{:g} px"}[kind.unit].format
            return Slider(label, about, min(value, high), change, kind.low, high, kind.stride, text)
        if isinstance(kind, OneOf):
            options: tuple[Any, ...] = kind.options
            return Stepper(label, about, value, change, options, lambda word: _WORDS.get(word, word.title()))
        return Toggle(label, about, value, change)

    def _set(self, name: str, value: object) -> None:
        if value != getattr(self.settings, name):
            self.preferences.change(**{name if self.mode is None else own_name(self.mode, name): value})

    def _reset(self) -> None:
        name = list(LOOKS)[self.form.focus]
        if self.mode is None:
            self._set(name, getattr(Settings(), name))
        else:
            self.preferences.change(**{own_name(self.mode, name): None})

    def _open(self, mode: int | None) -> None:
        self.mode = mode
        if mode is not None and mode != self._demo.keys:
            self._demo = Demo(mode, self.app.now())

    def _turn(self, step: int) -> None:
        self._open(cycled(_MODES, self.mode, step))


def _height_row(label: str, about: str, value: Any, change: Callable[[object], None], kind: Number) -> Row:
    """A slider whose lowest stop is off."""
    off = kind.low - kind.stride
    return Slider(
        label,
        about,
        off if value == OFF else value,
        lambda height: change(OFF if height == off else height),
        off,
        kind.high,
        kind.stride,
        lambda height: "Off" if height == off else f"{height:g} px",
    )


def _draw_map(canvas: Canvas, playfield: Playfield, left: float, top: float) -> None:
    """Draw the screen of a song in small, to show where the field stands."""
    canvas.panel((left, top, theme.WIDTH * _MAP_SCALE, theme.HEIGHT * _MAP_SCALE), theme.INK, 4, theme.EDGE)
    for box, color in zip(column_boxes(playfield), (theme.FAINT, theme.CYAN, theme.FAINT), strict=True):
        x, y, width, height = (length * _MAP_SCALE for length in box)
        canvas.fill((left + x, top + y, width, height), color)
