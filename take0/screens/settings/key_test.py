"""Which keys the keyboard reports together. Many keyboards drop some chords."""

from take0.pads import PREFIX, TURN
from take0.screens.lanes import LaneSetup
from take0.screens.settings.binding import PAD_PATIENCE_S
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen

_TOP = 176
_ROW = 76


def _either_way(place: str) -> str:
    return PREFIX + TURN if place.startswith(PREFIX + TURN) else place


class KeyTestScreen(Screen):
    def __init__(self, app: App, lanes: LaneSetup) -> None:
        self.app = app
        self.lanes = lanes
        self._pressed_s = app.now()
        self.down: list[str] = []  # in the order pressed
        self.best: dict[int, set[str]] = {}  # the most of each key mode's keys that were down at once

    def commands(self) -> list[Command]:
        if self.app.pads.in_use:
            return [Command(Menu.CANCEL_BINDING, "Back", self.app.pop)]
        return [Command(Menu.DOWN, "Start over", self.best.clear), Command(Menu.BACK, "Back", self.app.pop)]

    def claims(self, key: Key) -> bool:
        is_bound = any(key.place in self.lanes.controls(keys) for keys in self.lanes.settings.keys)
        if key.on_pad:  # its button for going back is often a lane
            return not key.asks_for(Menu.CANCEL_BINDING)
        return is_bound and not key.asks_for(Menu.BACK)

    def on_key(self, key: Key) -> None:
        held = set(map(_either_way, self.app.held))
        in_order = dict.fromkeys([*self.down, _either_way(key.place)])
        self.down = [place for place in in_order if place and place in held]
        self._pressed_s = key.wall_s
        for keys in self.lanes.settings.keys:
            chord = set(self._places(keys)) & set(self.down)
            if len(chord) > len(self.best.get(keys, ())):
                self.best[keys] = chord
        if not self.claims(key):
            super().on_key(key)

    def update(self, wall_s: float) -> None:
        if self.app.pads.in_use and not self.down and wall_s > self._pressed_s + PAD_PATIENCE_S:
            self.app.pop()

    def on_focus_lost(self) -> None:
        self.down = []

    def draw(self, canvas: Canvas) -> None:
        left, width = widgets.MARGIN, theme.WIDTH - 2 * widgets.MARGIN
        canvas.backdrop()
        widgets.header(canvas, "Key test")
        canvas.panel((left, 88, width, 568), theme.PANEL, 14, theme.EDGE)
        title = f"{len(self.down)} down" if self.down else "Hold your keys together"
        x = left + 60 + canvas.text(title, left + 36, 134, 32, theme.CYAN, "BoldItalic")
        for place in self.down[:14]:
            x += widgets.keycap(canvas, self.app.key_labels[place], x, 136) + 5
        for row, keys in enumerate(self.lanes.settings.keys):
            self._draw_mode(canvas, keys, left + 36, _TOP + row * _ROW)
        advice = (
            "A key that stays dark while you hold it is being dropped by the keyboard, and would miss "
            "its note in a chord. Bind that lane to a key in another row or column. "
            "A green bar marks the largest chord so far."
        )
        if canvas.pad_buttons:
            advice = (
                f"A green bar marks the largest chord. To leave, press nothing for {PAD_PATIENCE_S} seconds."
            )
        canvas.paragraph(advice, (left + 36, 584, width - 72, 50), 16)
        widgets.hint_bar(canvas, self.commands(), with_help=False)

    def _places(self, keys: int) -> tuple[str, ...]:
        return tuple(map(_either_way, self.lanes.shown_places(keys)))

    def _draw_mode(self, canvas: Canvas, keys: int, left: float, top: float) -> None:
        best = self.best.get(keys, set())
        y = top + 30
        canvas.text(f"{keys}K", left, y, 26, theme.WHITE, "BoldItalic")
        for index, place in enumerate(self._places(keys)):
            color, x = (theme.GOLD, left + 780) if index == keys else (theme.CYAN, left + 72 + index * 86)
            lit = place in self.down
            canvas.panel((x, top + 4, 78, 52), color if lit else theme.faded(color, 0.1), 9, theme.EDGE)
            label = self.app.key_labels.get(place, "–")
            canvas.text(label, x + 39, y, 20, theme.INK if lit else color, "Bold", "center", width=70)
            if place in best:
                canvas.panel((x + 12, top + 61, 54, 4), theme.GREEN, 2)
        whole = len(best) > keys
        verdict = "All register together" if whole else f"{len(best)} of {keys + 1} together so far"
        canvas.text(verdict, left + 896, y, 18, theme.GREEN if whole else theme.MUTED, "Bold")
