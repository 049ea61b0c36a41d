"""Every setting's name, range and wording: the one table behind the file, the command line and the pages."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from take0.files.errors import Take0Error
from take0.files.jsonfile import quoted
from take0.store.settings.kinds import (
    BadValue,
    CodePage,
    Folders,
    Kind,
    LaneKeys,
    Number,
    OneKey,
    OneOf,
    Switch,
    Text,
)
from take0.store.settings.model import DEFAULT_KEYS, MAX_OFFSET_MS, Settings

Values = dict[str, Any]  # by name; "keys.4" is the entry 4 of the file's table `keys`

DEVICE_OFFSET = "device_offsets."  # followed by a device's name
_HIT_SOUNDS = ("off", "tick", "wood", "drum", "bell")  # those of take0.audio.clicks, which needs numpy
_OFFSET = Number(-MAX_OFFSET_MS, MAX_OFFSET_MS, "ms")
_PERCENT = Number(0, 100, "%", stride=5)
_DEVICE = Text("a device's name")
_LANES_HELP = "Each key mode's lanes, from the left. Keys are named for their place on a US keyboard."
_FEVER_HELP = "Each key mode's fever key, which can't be one of its lanes."


class Spec(NamedTuple):
    """One setting. An `internal` one is the game's own memory, and isn't listed or restored."""

    name: str
    label: str
    kind: Kind
    help: str
    internal: bool = False

    def read(self, value: object) -> Any:
        try:
            return self.kind.read(value)
        except BadValue as error:
            raise Take0Error(f'"{self.name}" should be {self.kind.allowed}, but {error}') from None
        except ValueError:
            raise Take0Error(f'"{self.name}" should be {self.kind.allowed}, not {quoted(value)}') from None


_ROWS = (
    Spec(
        "speed",
        "Speed",
        Number(1, 5, step=0.5, stride=0.5),
        "How fast notes scroll. Up and Down change it during play too.",
    ),
    Spec(
        "offset",
        "Offset",
        _OFFSET,
        "Raise it if you hit late: notes then arrive later. Each sound device has its own.",
    ),
    Spec(
        "visual_offset",
        "Visual offset",
        _OFFSET,
        "Raise it to draw notes later. It moves the picture only, not the judging.",
    ),
    Spec(
        "audio_device",
        "Sound device",
        Text('a sound device\'s name, or "" for the system default'),
        "Where the sound goes. While it is unplugged, the system default is used.",
    ),
    Spec(
        "audio_buffer",
        "Sound buffer",
        OneOf(tuple(2**power for power in range(6, 14))),
        "Frames sent at a time. Smaller makes hit sounds quicker; larger cures crackling.",
    ),
    Spec("music_volume", "Music volume", _PERCENT, "The loudness of songs and their previews."),
    Spec("effect_volume", "Effect volume", _PERCENT, "The loudness of hit sounds."),
    Spec("hit_sound", "Hit sound", OneOf(_HIT_SOUNDS), "A short sound as you press a lane's key."),
    Spec("fullscreen", "Window mode", Switch(), "Fullscreen or a window. F11 switches on any screen."),
    Spec(
        "frame_cap",
        "Frame cap",
        Number(30, 1000, "fps"),
        "The most frames drawn each second during play. Judging doesn't depend on it.",
    ),
    Spec("background_dim", "Background dim", _PERCENT, "How much the cover behind the lanes is darkened."),
    Spec(
        "lane_cover",
        "Lane cover",
        Number(0, 80, "%", stride=5),
        "Hides the far end of the lanes, so that fewer notes are in sight.",
    ),
    Spec("upward_scroll", "Upward scroll", Switch(), "Notes rise to a judgment line at the top."),
    Spec(
        "color_blind",
        "Colour-blind palette",
        Switch(),
        "Colours that stay distinct with the common kinds of colour blindness.",
    ),
    Spec("reduced_motion", "Reduced motion", Switch(), "Keeps effects still. Only the notes move."),
    Spec(
        "reduced_flashing",
        "Reduced flashing",
        Switch(),
        "Dims bursts and beams, and stops the pulse on the beat.",
    ),
    Spec(
        "rank_counts_breaks",
        "Rank counts Breaks",
        Switch(),
        "Rank by accuracy with Breaks, as the Flash game does.",
    ),
    Spec("keep_pitch", "Keep the pitch", Switch(), "At another rate. Off, a faster song is higher too."),
    Spec(
        "song_folders",
        "Song folders",
        Folders(),
        "Folders that song select lists, with all that is below them.",
    ),
    Spec(
        "code_page",
        "Code page",
        CodePage(),
        "If titles from other games or old MP3s look wrong, choose their language.",
    ),
    Spec("calibration_asked", "", Switch(), "Whether the first start has offered calibration.", True),
    Spec(
        "offset_device",
        "",
        _DEVICE,
        "The device that `offset` is for. Others are under [device_offsets].",
        True,
    ),
    Spec("default_device", "", _DEVICE, "The system's default device when the game last looked.", True),
    *(Spec(f"keys.{keys}", f"{keys}K lanes", LaneKeys(keys), _LANES_HELP) for keys in DEFAULT_KEYS),
    *(Spec(f"fever.{keys}", f"{keys}K fever", OneKey(), _FEVER_HELP) for keys in DEFAULT_KEYS),
)
SPECS = {spec.name: spec for spec in _ROWS}
LISTED = tuple(spec.name for spec in _ROWS if not spec.internal)


def spec_of(name: str) -> Spec:
    return SPECS["offset"]._replace(name=name) if name.startswith(DEVICE_OFFSET) else SPECS[name]


def flattened(fields: Mapping[str, Any]) -> Values:
    """Fields of `Settings` by name, with `keys` and `fever` spread into one name a key mode."""
    values: Values = {}
    for name, value in fields.items():
        if name in ("keys", "fever"):
            values |= {f"{name}.{keys}": bound for keys, bound in value.items()}
        else:
            values[name] = value
    return values


def defaults() -> Values:
    return flattened(vars(Settings())) | {"offset_device": "", "default_device": ""}


def restored() -> Values:
    """What restoring the defaults changes. Song folders are the player's library, so they stay."""
    return {name: value for name, value in defaults().items() if name in LISTED and name != "song_folders"}


def offset_name(values: Values, device: str) -> str:
    """Where the offset of `device` is kept; "" is the system default.

    Plain `offset` goes to the first default device that gets one, so with one device it is the only one.
    """
    real = device or values["default_device"]
    own = DEVICE_OFFSET + real
    unclaimed = not device and not values["offset_device"] and own not in values
    return "offset" if unclaimed or real in ("", values["offset_device"]) else own


def settings_from(values: Values, device: str) -> Settings:
    fields = {name: values[name] for name in vars(Settings()) if name in values}
    for table in ("keys", "fever"):
        fields[table] = {keys: values[f"{table}.{keys}"] for keys in DEFAULT_KEYS}
    return Settings(**fields | {"offset": values.get(offset_name(values, device), 0)})


def fever_conflict(values: Values, keys: int) -> str | None:
    lanes, fever = values[f"keys.{keys}"], values[f"fever.{keys}"]
    if fever not in lanes:
        return None
    return f'{fever} can\'t be both lane {lanes.index(fever) + 1} of "keys.{keys}" and "fever.{keys}"'


def spare_fever(values: Values, keys: int) -> str:
    """The default fever key, or another that no lane has."""
    candidates = (defaults()[f"fever.{keys}"], "space", *"hgbvntyr")
    return str(next(key for key in candidates if key not in values[f"keys.{keys}"]))
