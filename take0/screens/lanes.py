"""What the game and the recorder share: the player's own lanes, and a song screen that shows them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial

from take0.audio.clicks import hit_sound
from take0.audio.song import Audible
from take0.live.pause import SoundRows
from take0.live.screen import SongScreen
from take0.live.sound import Sound
from take0.pads import PREFIX, is_numbered, places_of
from take0.playfield.field import Playfield
from take0.playfield.scenery import LEFT_SIDE, SIDE_WIDTH, Scenery
from take0.playfield.view import View
from take0.screens.looks import view_of
from take0.store.profile import Profile
from take0.store.settings.looks import MAX_SPEED, own_name
from take0.store.settings.model import NO_KEY, Settings, stepped_speed
from take0.store.settings.preferences import Preferences
from take0.store.skins import Skins
from take0.ui import widgets
from take0.ui.app import App
from take0.ui.input.bindings import InSong
from take0.ui.input.commands import Command, hints
from take0.ui.render.canvas import Canvas
from take0.ui.widgets.form import Row, Slider

FEVER = -1  # the control of the fever key; a lane's is its number
_SPEED_STEP = 0.01  # 4 ms on screen at speed 3


def speed_slider(view: View, change: Callable[[float], object], about: str = "") -> Slider:
    """The fine control of the speed, which also shows how long a note is on screen."""
    label, on_screen = f"Speed × {view.speed:.2f}", f"{view.on_screen_ms:.0f} ms"
    return Slider(label, about, view.speed, change, 1, MAX_SPEED, _SPEED_STEP, lambda _: on_screen)


@cache  # it is asked for in every frame
def _controls(
    first: tuple[str, ...], second: tuple[str, ...], fever: str, pad: tuple[str, ...]
) -> Mapping[str, int]:
    pairs = zip(pad, [*range(len(first)), FEVER], strict=True)
    return (
        {place: control for binding, control in pairs if binding != NO_KEY for place in places_of(binding)}
        | {place: lane for lane, place in enumerate(second) if place != NO_KEY}
        | {place: lane for lane, place in enumerate(first)}
        | {fever: FEVER}
    )


class LaneSetup:
    """The player's own lanes: their keys, look and speed."""

    def __init__(self, app: App, preferences: Preferences, profile: Profile, skins: Skins) -> None:
        self.skins = skins
        self._app = app
        self._preferences = preferences
        self._profile = profile

    @property
    def settings(self) -> Settings:
        return self._preferences.settings

    def view(self, keys: int | None = None) -> View:
        """The look of a key mode, or the one that the modes share."""
        return view_of(
            self.settings if keys is None else self.settings.for_mode(keys), self._profile, self.skins
        )

    def controls(self, keys: int) -> Mapping[str, int]:
        """The lane, or FEVER, of each bound key and pad control in a key mode."""
        settings = self.settings
        return _controls(
            settings.keys[keys], settings.second_keys[keys], settings.fever[keys], settings.pad[keys]
        )

    def held_lanes(self, keys: int) -> list[int]:
        """The control of each bound key that is down. A lane whose two keys are down is there twice."""
        controls = self.controls(keys) if self._app.held else {}
        return [controls[place] for place in self._app.held if place in controls]

    def down(self, keys: int) -> list[bool]:
        held = self.held_lanes(keys)
        return [lane in held for lane in range(keys)]

    def labels(self, keys: int) -> list[str]:
        return [self._app.key_labels.get(place, "–") for place in self.shown_places(keys)[:-1]]

    def fever_label(self, keys: int) -> str:
        return self._app.key_labels.get(self.shown_places(keys)[-1], "–")

    def shown_places(self, keys: int) -> list[str]:
        """One place for each lane and then for fever: the pad's while one is in use, else the keyboard's."""
        if (pad := self._app.pads.in_use) is None:
            return [*self.settings.keys[keys], self.settings.fever[keys]]
        choices = (binding.split("/") for binding in self.settings.pad[keys])
        return [PREFIX + min(names, key=lambda name: is_numbered(name) != pad.numbered) for names in choices]

    def set_speed(self, keys: int, speed: float) -> None:
        """Set the speed that a key mode uses: its own if it has one, else the shared one."""
        name = own_name(keys, "speed") if "speed" in self.settings.own_looks.get(keys, {}) else "speed"
        self._preferences.change(**{name: speed})


class LaneScreen(SongScreen[int]):
    """A song screen with a playfield, whose controls are the lanes and the fever key."""

    def __init__(
        self,
        app: App,
        sound: Sound,
        lanes: LaneSetup,
        song: Audible | None,
        scenery: Scenery,
        start_ms: float,
    ) -> None:
        self.lanes = lanes
        self.scenery = scenery
        self.playfield: Playfield = scenery.playfield
        self.keys = self.playfield.lanes.keys
        super().__init__(app, sound.transport(song), start_ms, lanes.controls(self.keys))
        self._sound_rows = SoundRows(sound, self.transport)
        self._hit_sound = sound.as_effect(hit_sound(lanes.settings.hit_sound))

    def on_lane(self, lane: int, down: bool, time_ms: int) -> None:
        raise NotImplementedError

    def on_fever(self, time_ms: int) -> None:
        pass

    def on_control(self, control: int, down: bool, time_ms: int) -> None:
        """A lane is down while either of its keys is. Its other key hits again, unless a hold is being held."""
        if control == FEVER:
            if down:
                self.on_fever(time_ms)
            return
        other_key_is_down = self.lanes.held_lanes(self.keys).count(control) > (1 if down else 0)
        if other_key_is_down:
            if not down or self.is_holding(control):
                return
            self.on_lane(control, False, time_ms)
        if down and len(self._hit_sound):
            self.transport.output.play_effect(self._hit_sound)
        self.on_lane(control, down, time_ms)

    def is_holding(self, lane: int) -> bool:
        return False

    def pause_rows(self) -> list[Row]:
        return [speed_slider(self.playfield.view, self._set_speed), *self._sound_rows.rows()]

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            Command(InSong.SLOWER, "Speed", partial(self._step_speed, -1)),
            Command(InSong.FASTER, "Speed", partial(self._step_speed, 1)),
        ]

    def begin_frame(self, canvas: Canvas) -> None:
        """Draw the scenery and the hints, where they have changed."""
        self.scenery.begin(canvas)
        commands = self.commands()
        if canvas.pad_buttons:
            canvas.pad_buttons = self.app.pads.buttons(in_a_song=bool(self.controls))
            commands.append(self.app.help)

        def draw_hints() -> None:
            shown = hints(commands, taken=self.controls, on_pad=canvas.pad_buttons)
            pointer, canvas.pointer = canvas.pointer, (-1, -1)  # hovering doesn't redraw here
            for row, hint in enumerate(reversed(shown)):
                widgets.hint(canvas, hint, LEFT_SIDE, 684 - 32 * row)
            canvas.pointer = pointer

        labels = tuple(command.label for command in commands)
        self.scenery.show(canvas, (LEFT_SIDE - 4, 440, SIDE_WIDTH, 264), labels, draw_hints)

    def _step_speed(self, step: int) -> None:
        self._set_speed(stepped_speed(self.playfield.view.speed, step))

    def _set_speed(self, speed: float) -> None:
        self.lanes.set_speed(self.keys, speed)
        self.playfield.view = replace(self.playfield.view, speed=speed)
