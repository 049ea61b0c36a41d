"""Binding a key mode by pressing its keys in a row."""

from collections.abc import Iterable

from take0.pads import PREFIX, TURN
from take0.playfield.field import Playfield
from take0.playfield.pattern import draw_empty
from take0.screens.lanes import LaneSetup
from take0.store.settings.model import NO_KEY
from take0.store.settings.preferences import Preferences
from take0.ui import theme, widgets
from take0.ui.app import App
from take0.ui.input.bindings import Menu, job_in_a_song
from take0.ui.input.commands import Command
from take0.ui.input.keyboard import Key
from take0.ui.render.canvas import Canvas
from take0.ui.screen import Screen

PREVIEW_CENTER = 996
PAD_PATIENCE_S = 8  # every button of a controller may be a lane, so waiting cancels too
_PANEL = (widgets.MARGIN, 88, 672, 568)
_PAD_ADVICE = (
    "Buttons, directions, triggers and a turntable all work. Press the last one again to take it back. "
    f"To cancel, press nothing for {PAD_PATIENCE_S} seconds."
)


def shadow_notes(app: App, keys: int, places: Iterable[str]) -> str:
    """Sentences that say which other jobs these keys lose by being bound."""
    lost = [(app.key_labels[place], job) for place in places if (job := job_in_a_song(place))]
    return " ".join(f"In {keys}K, {label} will no longer {job}." for label, job in lost)


class BindScreen(Screen):
    """Asks for the lanes from the left, then fever. Nothing changes until the last key.

    The first press decides whether the keyboard or the pad is bound.
    """

    takes_pads = True
    what = "key"
    advice = (
        "Go from the left lane to the right, then fever. Press the last key again to take it back. "
        "Your old keys stay until you press the last one."
    )

    def __init__(self, app: App, preferences: Preferences, lanes: LaneSetup, keys: int) -> None:
        self.app = app
        self.preferences = preferences
        self.lanes = lanes
        self.keys = keys
        self.count = keys + 1  # of the keys to ask for
        self.pressed: list[str] = []
        self.problem = ""
        self._pressed_s = app.now()

    def commands(self) -> list[Command]:
        on_pad = self.takes_pads and self.app.pads.in_use
        return [Command(Menu.CANCEL_BINDING if on_pad else Menu.BACK, "Cancel", self.app.pop)]

    def update(self, wall_s: float) -> None:
        if self.app.pads.in_use and wall_s > self._pressed_s + PAD_PATIENCE_S:
            self.app.pop()
            self.app.toasts.show("Nothing was pressed, so nothing has changed.")

    def claims(self, key: Key) -> bool:
        return True

    def on_key(self, key: Key) -> None:
        if not key.down or key.repeat:
            return
        self._pressed_s = key.wall_s
        if key.place.startswith(PREFIX + TURN):
            key = key._replace(place=PREFIX + TURN)
            if key.place in self.pressed:  # it rocks as it stops, which must not take it back
                return
        label = self.app.key_labels.get(key.place, "")
        binds_pad = key.on_pad and self.takes_pads
        if key.place == PREFIX + "start" or (not binds_pad and key.asks_for(Menu.BACK)):
            self.app.pop()
        elif key.on_pad and not self.takes_pads:
            self.problem = "Second keys are on the keyboard."
        elif self.pressed and key.on_pad != self.pressed[0].startswith(PREFIX):
            self.problem = f"Go on with the {'keyboard' if key.on_pad else 'pad'}. Each is bound by itself."
        elif self.pressed and key.place == self.pressed[-1]:
            self.pressed = self.pressed[:-1]
            self.problem = ""
        elif not key.place:
            self.problem = "That key belongs to the system, or the game doesn't know it. Press another."
        elif job := self.job_of(key.place):
            self.problem = f"{label} is already {job}. A key can have only one job."
        else:
            self.pressed.append(key.place)
            self.problem = ""
            if len(self.pressed) == self.count:
                self.finish()

    def job_of(self, place: str) -> str:
        """What the key already does, or nothing if it is free."""
        return f"lane {self.pressed.index(place) + 1}" if place in self.pressed else ""

    def draw(self, canvas: Canvas) -> None:
        left, top, width, _ = _PANEL
        x = left + 36
        done = len(self.pressed)
        labels = [self.app.key_labels[place] for place in self.pressed] + ["?"] + [""] * self.keys
        canvas.backdrop()
        playfield = Playfield(self.keys, self.lanes.view(self.keys), PREVIEW_CENTER)
        draw_empty(canvas, playfield, labels[: self.keys], [lane == done for lane in range(self.keys)])
        widgets.header(canvas, f"{self.keys}K keys")
        canvas.panel(_PANEL, theme.PANEL, 14, theme.EDGE)
        widgets.caption(canvas, f"Key {done + 1} of {self.count}", x, top + 48)
        on_pad = self.takes_pads and bool(canvas.pad_buttons)
        what = "button" if on_pad else self.what
        wanted = f"the {what} for lane {done + 1}" if done < self.keys else f"the fever {what}"
        canvas.text(f"Press {wanted}", x, top + 92, 36, theme.CYAN, "BoldItalic")
        pitch = min(84.0, (width - 72) / self.count)
        for index in range(self.count):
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
        canvas.paragraph(_PAD_ADVICE if on_pad else self.advice, (x, top + 490, width - 72, 50), 16)
        has_start = not (on_pad and self.app.pads.in_use and self.app.pads.in_use.numbered)
        widgets.hint_bar(canvas, self.commands() if has_start else [], with_help=False)

    def finish(self) -> None:
        if self.pressed[0].startswith(PREFIX):
            self.preferences.change(
                **{f"pad.{self.keys}": [place.removeprefix(PREFIX) for place in self.pressed]}
            )
            self.app.pop()
            self.app.toasts.show(f"The pad is set for {self.keys}K.")
            return
        *lanes, fever = self.pressed
        self.preferences.change(**{f"keys.{self.keys}": lanes, f"fever.{self.keys}": fever})
        self.app.pop()
        notes = shadow_notes(self.app, self.keys, self.pressed)
        self.app.toasts.show(f"The {self.keys}K keys are set. {notes}".strip())


class SecondKeysScreen(BindScreen):
    """Asks for another key for each lane. A lane's own first key stands for "none"."""

    takes_pads = False
    what = "second key"
    advice = (
        "Go from the left lane to the right. For a lane that needs no second key, press its first key. "
        "Press the last key again to take it back."
    )

    def __init__(self, app: App, preferences: Preferences, lanes: LaneSetup, keys: int) -> None:
        super().__init__(app, preferences, lanes, keys)
        self.count = keys
        self._first_keys = preferences.settings.keys[keys]

    def job_of(self, place: str) -> str:
        if place == self.preferences.settings.fever[self.keys]:
            return "the fever key"
        if place in self._first_keys and (lane := self._first_keys.index(place)) != len(self.pressed):
            return f"lane {lane + 1}"
        return super().job_of(place)

    def finish(self) -> None:
        second = [NO_KEY if place in self._first_keys else place for place in self.pressed]
        self.preferences.change(**{f"second_keys.{self.keys}": second})
        self.app.pop()
        notes = shadow_notes(self.app, self.keys, self.pressed)
        self.app.toasts.show(f"The second {self.keys}K keys are set. {notes}".strip())
