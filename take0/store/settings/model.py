"""The player's settings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from take0.files.text import DETECT
from take0.rules.ruleset import CLASSIC

MAX_OFFSET_MS = 250
AUDIO_BUFFERS = tuple(2**power for power in range(8, 14))  # in frames; pygame opens none below 256
SPEEDS = tuple(step / 2 for step in range(2, 11))

DEFAULT_KEYS = {
    4: ("d", "f", "j", "k"),
    5: ("d", "f", "space", "j", "k"),
    6: ("s", "d", "f", "j", "k", "l"),
    7: ("s", "d", "f", "space", "j", "k", "l"),
    8: ("a", "s", "d", "f", "j", "k", "l", ";"),
}
NO_KEY = "none"
NO_SECOND_KEYS = {keys: (NO_KEY,) * keys for keys in DEFAULT_KEYS}
DEFAULT_FEVER = {4: "space", 5: "h", 6: "space", 7: "h", 8: "space"}
DEFAULT_PAD = {  # the lanes and then fever, each on a pad and on a numbered controller
    keys: tuple(f"{bindings} a/button8".split())
    for keys, bindings in {
        4: "left/button1 up/button2 y/button3 b/button4",
        5: "left/button1 up/button2 right/x/button3 y/button4 b/button5",
        6: "left/turn up/button1 right/button2 x/button3 y/button4 b/button5",
        7: "lb/button1 left/button2 up/button3 right/x/button4 y/button5 b/button6 rb/button7",
        8: "lb/turn left/button1 up/button2 right/button3 x/button4 y/button5 b/button6 rb/button7",
    }.items()
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Every setting's value. Keys are named as in `take0.keys`. Offsets are in ms, shares in percent."""

    keys: Mapping[int, tuple[str, ...]] = field(default_factory=DEFAULT_KEYS.copy)
    second_keys: Mapping[int, tuple[str, ...]] = field(default_factory=NO_SECOND_KEYS.copy)
    fever: Mapping[int, str] = field(default_factory=DEFAULT_FEVER.copy)
    pad: Mapping[int, tuple[str, ...]] = field(default_factory=DEFAULT_PAD.copy)
    turntable: int | str = "auto"  # or "off", or its axis
    auto_fever: bool = False
    speed: float = 2.5
    offset: int = 0
    visual_offset: int = 0
    audio_device: str = ""
    audio_buffer: int = 1024
    music_volume: int = 80
    effect_volume: int = 60
    fullscreen: bool = False
    frame_cap: int = 120
    background_dim: int = 55
    lane_cover: int = 0
    upward_scroll: bool = False
    note_shape: str = "equipped"
    skin: str = ""  # a folder's name
    note_size: int = 100
    snap_colors: bool = False
    receptors: str = "auto"
    lane_width: int = 100
    hit_position: int = 154
    field_position: str = "center"
    judgment_position: int | str = 310  # these three can be "off"
    combo_position: int | str = 530
    error_bar_position: int | str = 274
    bar_lines: bool = True
    hit_effects: bool = True
    whole_picture: bool = True
    own_looks: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)  # by key mode, then by name
    color_blind: bool = False
    reduced_motion: bool = False
    reduced_flashing: bool = False
    keep_pitch: bool = True
    keysounds_on_time: bool = False
    ruleset: str = CLASSIC
    rank_counts_breaks: bool = False
    hit_sound: str = "off"
    song_folders: tuple[str, ...] = ()
    code_page: str = DETECT
    calibration_asked: bool = False
    ruleset_asked: bool = False

    def for_mode(self, keys: int) -> "Settings":
        """The settings with a key mode's own looks in place of the shared ones."""
        return replace(self, **self.own_looks.get(keys, {}))

    @property
    def turntable_axis(self) -> int | None:
        """Counted from 1. It is 0 if there is no turntable, and None if the game is to find out."""
        return {"auto": None, "off": 0}[self.turntable] if isinstance(self.turntable, str) else self.turntable

    @property
    def song_paths(self) -> list[Path]:
        """Where the song folders are. `song_folders` has them as the player wrote them."""
        return [folder_path(folder) for folder in self.song_folders]


def folder_path(written: str) -> Path:
    """The full path of a folder as a player writes it, such as `~/Songs`."""
    return Path(os.path.expanduser(written)).absolute()


def stepped_speed(speed: float, step: int) -> float:
    """The next of the original's speeds up or down, wrapping round. A speed above them all can only go down."""
    if step < 0:
        return max((each for each in SPEEDS if each < speed), default=SPEEDS[-1])
    return speed if speed > SPEEDS[-1] else min((each for each in SPEEDS if each > speed), default=SPEEDS[0])


def clamped_offset(offset_ms: float) -> int:
    return max(-MAX_OFFSET_MS, min(MAX_OFFSET_MS, round(offset_ms)))
