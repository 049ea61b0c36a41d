"""Binding a key mode by pressing its keys in a row."""

from collections.abc import Iterable

from take0.playfield.field import Playfield
from take0.playfield.pattern import draw_empty
from take0.screens.lanes import LaneSetup
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, job_in_a_song
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen

PREVIEW_CENTER = 996
_PANEL = (widgets.MARGIN, 88, 672, 568)


def shadow_notes(app: App, keys: int, places: Iterable[str]) -> str:
    """Sentences that say which other jobs these keys lose by being bound."""
    lost = [(app.key_labels[place], job) for place in places if (job := job_in_a_song(place))]
    return " ".join(f"In {keys}K, {label} will no longer {job}." for label, job in lost)


class BindScreen(Screen):
    """Asks for the lanes from the left, then fever. Nothing changes until the last key."""

    def __init__(self, app: App, preferences: Preferences, lanes: LaneSetup, keys: int) -> None:
        self.app = app
        self.preferences = preferences
        self.lanes = lanes
        self.keys = keys
        self.pressed: list[str] = []
        self.problem = ""

    def commands(self) -> list[Command]:
        return [Command(Menu.BACK, "Cancel", self.app.pop)]

    def claims(self, key: Key) -> bool:
        return True

    def on_key(self, key: Key) -> None:
        if not key.down or key.repeat:
            return
        label = self.app.key_labels.get(key.place, "")
        if key.asks_for(Menu.BACK):
            self.app.pop()
        elif self.pressed and key.place == self.pressed[-1]:
            self.pressed = self.pressed[:-1]
            self.problem = ""
        elif not key.place:
            self.problem = "That key belongs to the system, or the game doesn't know it. Press another."
        elif key.place in self.pressed:
            lane = self.pressed.index(key.place) + 1
            self.problem = f"{label} is already lane {lane}. A key can have only one job."
        else:
            self.pressed.append(key.place)
            self.problem = ""
            if len(self.pressed) > self.keys:
                self._finish()

    def draw(self, canvas: Canvas) -> None:
        left, top, width, _ = _PANEL
        x = left + 36
        done = len(self.pressed)
        labels = [self.app.key_labels[place] for place in self.pressed] + ["?"] + [""] * self.keys
        canvas.backdrop()
        playfield = Playfield(self.keys, self.lanes.view(), PREVIEW_CENTER)
        draw_empty(canvas, playfield, labels[: self.keys], [lane == done for lane in range(self.keys)])
        widgets.header(canvas, f"{self.keys}K keys")
        canvas.panel(_PANEL, theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, f"Key {done + 1} of {self.keys + 1}", x, top + 48)
        wanted = f"the key for lane {done + 1}" if done < self.keys else "the fever key"
        canvas.text(f"Press {wanted}", x, top + 92, 36, theme.CYAN, "BoldItalic")
        pitch = min(84.0, (width - 72) / (self.keys + 1))
        for index in range(self.keys + 1):
            cap_left = x + index * pitch
            middle = x + index * pitch + pitch / 2 - 4
            color = theme.GOLD if index == self.keys else theme.CYAN
            fill = theme.faded(color, 0.2) if index < done else theme.RAISED
            edge = color if index == done else theme.EDGE
            canvas.panel((cap_left, top + 160, pitch - 8, 64), fill, 9, edge)
            canvas.text(labels[index], middle, top + 192, 22, theme.WHITE, "Bold", "center", width=pitch - 14)
            name = "FEVER" if index == self.keys else str(index + 1)
            canvas.text(name, middle, top + 244, 13, theme.MUTED, "Bold", "center")
        notice = self.problem or shadow_notes(self.app, self.keys, self.pressed)
        canvas.paragraph(notice, (x, top + 300, width - 72, 120), 20, theme.ORANGE)
        advice = (
            "Go from the left lane to the right, then fever. Press the last key again to take it back. "
            "Your old keys stay until you press the last one."
        )
        canvas.paragraph(advice, (x, top + 490, width - 72, 50), 16)
        widgets.hint_bar(canvas, self.commands())

    def _finish(self) -> None:
        *lanes, fever = self.pressed
        self.preferences.change(**{f"keys.{self.keys}": lanes, f"fever.{self.keys}": fever})
        self.app.pop()
        notes = shadow_notes(self.app, self.keys, self.pressed)
        self.app.toasts.show(f"The {self.keys}K keys are set. {notes}".strip())
