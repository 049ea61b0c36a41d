"""The rows of each settings page."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from take0.audio.clicks import hit_sound
from take0.audio.song import SAMPLE_RATE
from take0.files.errors import Take0Error
from take0.files.names import unused
from take0.files.text import DETECT
from take0.live.sound import Sound
from take0.screens.lanes import LaneSetup
from take0.screens.navigator import Navigator
from take0.screens.restoring import restore_scores
from take0.screens.settings.binding import BindScreen, SecondKeysScreen, shadow_notes
from take0.screens.settings.key_test import KeyTestScreen
from take0.screens.settings.looks import LooksScreen
from take0.store.profile import Profile
from take0.store.profile.backup import merge_backup, write_backup
from take0.store.settings.flash import read_flash_config
from take0.store.settings.kinds import Number, OneOf
from take0.store.settings.model import (
    DEFAULT_FEVER,
    DEFAULT_KEYS,
    DEFAULT_PAD,
    NO_KEY,
    NO_SECOND_KEYS,
    Settings,
)
from take0.store.settings.preferences import Preferences
from take0.store.settings.table import SPECS
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Control, Menu
from take0.ui.input.commands import Command
from take0.ui.theme import offset_text
from take0.ui.widgets.dialog import Choice, Dialog, tell
from take0.ui.widgets.form import Button, Row, Slider, Stepper, Toggle
from take0.ui.widgets.picker import Picker

_FRAME_CAPS = (30, 60, 75, 90, 120, 144, 165, 240, 360, 500, 1000)
_CODE_PAGES = {
    DETECT: "Detect",
    "cp949": "Korean",
    "cp932": "Japanese",
    "gbk": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp1251": "Cyrillic",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp874": "Thai",
}
_READOUTS: dict[str, Callable[[float], str]] = {
    "": "× {:g}".format,
    "%": "{:g}%".format,
    "ms": offset_text,
}


def _buffer_text(frames: int) -> str:
    return f"{frames} frames, {frames / SAMPLE_RATE * 1000:.0f} ms"


@dataclass(eq=False)
class Pages:
    app: App
    sound: Sound
    preferences: Preferences
    lanes: LaneSetup
    profile: Profile
    go: Navigator

    def __post_init__(self) -> None:
        self._devices: list[str] = []

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    def keys(self) -> list[Row]:
        about = "Shows which keys your keyboard or pad registers together."
        turntable = self._stepper(
            "turntable", lambda axis: {"auto": "Detect", "off": "None"}.get(axis, f"Axis {axis}")
        )
        test = Button("Key test", about, "Test", lambda: self.app.push(KeyTestScreen(self.app, self.lanes)))
        return [*map(self._key_mode, DEFAULT_KEYS), *self._rows("auto_fever"), turntable, test]

    def gameplay(self) -> list[Row]:
        names = (
            "speed",
            "lane_cover",
            "upward_scroll",
            "visual_offset",
            "keep_pitch",
            "ruleset",
            "rank_counts_breaks",
        )
        rows = self._rows(*names)
        about = "Fine speed, notes, lanes and what is shown on them, for each key mode."
        looks = partial(LooksScreen, self.app, self.preferences, self.lanes)
        rows.insert(3, Button("Your playfield", about, "Set up", lambda: self.app.push(looks())))
        if own := [f"{keys}K" for keys, looks in self.settings.own_looks.items() if "speed" in looks]:
            rows[0].help += f" Your playfield sets it apart in {', '.join(own)}."
        return rows

    def audio(self) -> list[Row]:
        output = self.sound.output
        if not output.reopening:
            self._devices = output.device_names()
        devices = list(dict.fromkeys(["", *self._devices, self.settings.audio_device]))
        device = self._stepper("audio_device", self._device_text, devices)
        if output.problem:
            device.help = f"There is no sound: {output.problem}."
        buffer = self._stepper("audio_buffer", _buffer_text)
        if output.device_buffer_frames != output.buffer_frames:
            used = _buffer_text(output.device_buffer_frames)
            buffer.help = f"This device picks its own buffer, as all do on Windows. It uses {used}."
        elif output.buffer_frames != self.settings.audio_buffer:
            buffer.help += f" This run was started with {output.buffer_frames}."
        (offset,) = self._rows("offset")
        offset.help += f" This is for {self.sound.device_name or 'the system default'}. Shift moves it by 10."
        calibrate = "Tap along to a metronome, and the game works out both offsets."
        return [
            Button("Calibration", calibrate, "Start", lambda: self.app.push(self.go.calibration_screen())),
            offset,
            device,
            buffer,
            *self._rows("music_volume", "effect_volume"),
            self._stepper("hit_sound", str.title),
            *self._rows("keysounds_on_time"),
        ]

    def display(self) -> list[Row]:
        frame_caps = sorted({*_FRAME_CAPS, self.settings.frame_cap})
        return [
            self._stepper("fullscreen", lambda on: "Fullscreen" if on else "Window", [False, True]),
            self._stepper("frame_cap", "{} fps".format, frame_caps),
            *self._rows("background_dim", "color_blind", "reduced_motion", "reduced_flashing"),
        ]

    def library(self) -> list[Row]:
        pick = self._picker("Add a song folder", self.add_folder, folders=True)

        add = "Song select lists all that is below it. You can also drop a folder on this window."
        code_pages = list(dict.fromkeys([*_CODE_PAGES, self.settings.code_page]))
        code_page = self._stepper("code_page", lambda name: _CODE_PAGES.get(name, name), code_pages)
        if self.preferences.code_page != self.settings.code_page:
            code_page.help += f" This run was started with {self.preferences.code_page}."
        return [
            Button("Add a song folder", add, "Choose", pick),
            *map(self._folder, self.settings.song_folders),
            code_page,
        ]

    def general(self) -> list[Row]:
        pick_flash = self._picker("The Flash game's config", self.import_flash)
        pick_folder = self._picker("Export to…", self._export, folders=True)
        pick_backup = self._picker("Merge an export", self._merge, suffixes=(".json",))
        flash = 'Takes speed, offset and keys from the file named "config".'
        drop = "You can also drop it on this window."
        export = "One file, to keep safe or to merge on another machine."
        merge = "Adds its scores and progress. Settings that you changed here stay."
        lost = "Adds what is missing from the backups that the game makes when you quit."
        reset = f"Your song folders and scores stay. The settings are kept in {self.preferences.file.path}"
        return [
            Button("Import from the Flash game", f"{flash} {drop}", "Choose", pick_flash),
            Button("Export scores and settings", export, "Export", pick_folder),
            Button("Merge an export", merge, "Choose", pick_backup),
            Button("Reset all settings", reset, "Reset", self._ask_to_reset),
            Button(
                "Bring back lost scores", lost, "Restore", partial(restore_scores, self.app, self.profile)
            ),
        ]

    def add_folder(self, folder: Path) -> None:
        try:
            self.preferences.change(song_folders=(*self.settings.song_folders, str(folder.absolute())))
        except Take0Error as error:
            self.app.warn(Take0Error(error.cause, folder).brief)
        else:
            self.app.toasts.show(f"{folder.name or folder} is in your library.")

    def import_flash(self, path: Path) -> None:
        try:
            values, skipped = read_flash_config(path)
        except Take0Error as error:
            tell(self.app, "Nothing imported", error.brief)
            return
        self.preferences.change(**values)
        parts = [name for name in values if "." not in name]
        taken = ", ".join([*parts, *(f"{keys}K keys" for keys in DEFAULT_KEYS if f"keys.{keys}" in values)])
        message = " ".join([f"Taken over: {taken}.", *(f"{error.cause}." for error in skipped)])
        title, color = ("Partly imported", theme.ORANGE) if skipped else ("Imported", theme.GREEN)
        tell(self.app, title, message, color)

    def _picker(self, title: str, then: Callable[[Path], object], **options: Any) -> Callable[[], None]:
        """An action that opens a file picker."""
        return lambda: self.app.push(Picker(self.app, title, then, **options))

    def _export(self, folder: Path) -> None:
        path = unused(folder / f"take0-backup-{date.today()}.json")
        try:
            runs = write_backup(path, self.profile, self.preferences.file)
        except Take0Error as error:
            tell(self.app, "Not exported", str(error))
        else:
            message = f"{path} has your settings, your progress and {runs:,} runs."
            tell(self.app, "Exported", message, theme.GREEN)

    def _merge(self, path: Path) -> None:
        try:
            added, changes = merge_backup(path, self.profile, self.settings)
            self.preferences.change(**changes)
        except Take0Error as error:
            tell(self.app, "Not merged", error.brief)
        else:
            message = f"New runs: {added:,}. Settings taken over: {len(changes)}."
            tell(self.app, "Merged", message, theme.GREEN)

    def _rows(self, *names: str) -> list[Row]:
        rows: list[Row] = []
        for name in names:
            _, label, kind, help_text, _ = SPECS[name]
            shared = (label, help_text, getattr(self.settings, name), partial(self._set, name))
            if isinstance(kind, Number):
                rows.append(Slider(*shared, kind.low, kind.high, kind.stride, _READOUTS[kind.unit]))
            elif isinstance(kind, OneOf):
                rows.append(self._stepper(name, lambda option: str(option).title()))
            else:
                rows.append(Toggle(*shared))
        return rows

    def _stepper(self, name: str, text: Callable[[Any], str], options: list[Any] | None = None) -> Row:
        _, label, kind, help_text, _ = SPECS[name]
        choices = options or (kind.options if isinstance(kind, OneOf) else ())
        value = getattr(self.settings, name)
        return Stepper(label, help_text, value, partial(self._set, name), choices, text)

    def _set(self, name: str, value: object) -> None:
        if value == getattr(self.settings, name):
            return
        self.preferences.change(**{name: value})
        settings = self.settings
        if name == "hit_sound":
            self.sound.output.play_effect(hit_sound(settings.hit_sound) * (settings.effect_volume / 100))
        elif name.endswith("_volume"):
            sample = "bell" if settings.hit_sound == "off" else settings.hit_sound
            self.sound.output.play_effect(hit_sound(sample) * (getattr(settings, name) / 100))

    def _device_text(self, name: str) -> str:
        if name and name not in self._devices:
            return f"Missing: {name}"
        return name or "System default"

    def _key_mode(self, keys: int) -> Row:
        caps = [(label, theme.WHITE) for label in self.lanes.labels(keys)]
        caps.append((self.lanes.fever_label(keys), theme.GOLD))
        notes = shadow_notes(self.app, keys, self.lanes.controls(keys))
        usual = {f"keys.{keys}": DEFAULT_KEYS[keys], f"fever.{keys}": DEFAULT_FEVER[keys]}
        usual[f"second_keys.{keys}"] = NO_SECOND_KEYS[keys]
        about = (
            notes
            or "Bind the lanes and the fever key (in gold) by pressing them in a row, on the keyboard or a pad."
        )
        if set(second := self.settings.second_keys[keys]) != {NO_KEY}:
            about += f" Second keys: {' '.join(self.app.key_labels.get(place, '–') for place in second)}."
        add_second = Command(Control.SECOND_KEYS, "Second keys", partial(self._bind, SecondKeysScreen, keys))
        if self.app.pads.in_use:
            usual = {f"pad.{keys}": DEFAULT_PAD[keys]}
        reset = Command(Control.RESET, "Default keys", partial(self.preferences.change, **usual))
        return Button(
            f"{keys}K", about, "Bind", partial(self._bind, BindScreen, keys), caps, [add_second, reset]
        )

    def _bind(self, screen: type[BindScreen], keys: int) -> None:
        self.app.push(screen(self.app, self.preferences, self.lanes, keys))

    def _folder(self, folder: str) -> Row:
        def remove() -> None:
            others = [each for each in self.settings.song_folders if each != folder]
            self.preferences.change(song_folders=others)

        def ask() -> None:
            message = f"{folder} will no longer be listed. Its files and your scores stay."
            choices = [Choice("Remove", remove), Choice("Keep it", action=Menu.BACK)]
            self.app.push(Dialog(self.app, "Remove this folder?", message, choices))

        return Button(Path(folder).name or folder, folder, "Remove", ask)

    def _ask_to_reset(self) -> None:
        message = (
            "Keys, offsets and all other settings go back to their defaults. Song folders and scores stay."
        )
        choices = [Choice("Keep my settings", action=Menu.BACK), Choice("Reset them", self._reset)]
        self.app.push(Dialog(self.app, "Reset all settings?", message, choices, theme.ORANGE))

    def _reset(self) -> None:
        self.preferences.restore_defaults()
        self.app.toasts.show("The settings are reset.")
