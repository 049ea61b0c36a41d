"""Every setting's name, range and wording: the one table behind the file, the command line and the pages."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from take0.files.errors import Take0Error
from take0.files.jsonfile import quoted
from take0.pads import MAX_AXES
from take0.rules.ruleset import RULESETS
from take0.store.settings import kinds
from take0.store.settings.kinds import Number, OneOf, Switch, Text
from take0.store.settings.looks import LOOKS, own_name
from take0.store.settings.model import AUDIO_BUFFERS, DEFAULT_KEYS, MAX_OFFSET_MS, Settings

Values = dict[str, Any]  # by name; "keys.4" is the entry 4 of the file's table `keys`

KEY_TABLES = (
    "keys",
    "second_keys",
    "fever",
    "pad",
)  # the fields of `Settings` that hold a value for each key mode
DEVICE_OFFSET = "device_offsets."  # followed by a device's name
_HIT_SOUNDS = ("off", "tick", "wood", "drum", "bell")  # those of take0.audio.clicks, which needs numpy
_OFFSET = Number(-MAX_OFFSET_MS, MAX_OFFSET_MS, "ms")
_PERCENT = Number(0, 100, "%", stride=5)
_DEVICE = Text("a device's name")


class Spec(NamedTuple):
    """One setting. An `internal` one is the game's own memory, and isn't listed or restored."""

    name: str
    label: str
    kind: kinds.Kind
    help: str = ""  # filled in from _HELP
    internal: bool = False

    def read(self, value: object) -> Any:
        if value is None and self.name in OWN_LOOKS:
            return None
        try:
            return self.kind.read(value)
        except kinds.BadValue as error:
            raise Take0Error(f'"{self.name}" should be {self.kind.allowed}, but {error}') from None
        except ValueError:
            raise Take0Error(f'"{self.name}" should be {self.kind.allowed}, not {quoted(value)}') from None


_ROWS = (
    *(Spec(name, label, kind) for name, (label, kind, _) in LOOKS.items()),
    Spec("offset", "Offset", _OFFSET),
    Spec("visual_offset", "Visual offset", _OFFSET),
    Spec("audio_device", "Sound device", Text('a sound device\'s name, or "" for the system default')),
    Spec("audio_buffer", "Sound buffer", kinds.BufferSize(AUDIO_BUFFERS)),
    Spec("music_volume", "Music volume", _PERCENT),
    Spec("effect_volume", "Effect volume", _PERCENT),
    Spec("hit_sound", "Hit sound", OneOf(_HIT_SOUNDS)),
    Spec("fullscreen", "Window mode", Switch()),
    Spec("frame_cap", "Frame cap", Number(30, 1000, "fps")),
    Spec("color_blind", "Colour-blind palette", Switch()),
    Spec("reduced_motion", "Reduced motion", Switch()),
    Spec("reduced_flashing", "Reduced flashing", Switch()),
    Spec("ruleset", "Ruleset", OneOf(tuple(RULESETS))),
    Spec("rank_counts_breaks", "Rank counts Breaks", Switch()),
    Spec("auto_fever", "Automatic fever", Switch()),
    Spec("turntable", "Turntable", OneOf(("auto", "off", *range(1, MAX_AXES + 1)))),
    Spec("keep_pitch", "Keep the pitch", Switch()),
    Spec("keysounds_on_time", "Keysounds always on time", Switch()),
    Spec("song_folders", "Song folders", kinds.Folders()),
    Spec("code_page", "Code page", kinds.CodePage()),
    Spec("calibration_asked", "", Switch(), internal=True),
    Spec("ruleset_asked", "", Switch(), internal=True),
    Spec("offset_device", "", _DEVICE, internal=True),
    Spec("default_device", "", _DEVICE, internal=True),
    *(Spec(f"keys.{keys}", f"{keys}K lanes", kinds.LaneKeys(keys)) for keys in DEFAULT_KEYS),
    *(Spec(f"second_keys.{n}", f"{n}K second keys", kinds.LaneKeys(n, optional=True)) for n in DEFAULT_KEYS),
    *(Spec(f"fever.{keys}", f"{keys}K fever", kinds.OneKey()) for keys in DEFAULT_KEYS),
    *(Spec(f"pad.{keys}", f"{keys}K pad", kinds.PadBindings(keys)) for keys in DEFAULT_KEYS),
)
_HELP = {
    **{name: help_text for name, (_, _, help_text) in LOOKS.items()},
    "offset": "Raise it if you hit late: notes then arrive later. Each sound device has its own.",
    "visual_offset": "Raise it to draw notes later. It moves the picture only, not the judging.",
    "audio_device": "Where the sound goes. While it is unplugged, the system default is used.",
    "audio_buffer": "Frames sent at a time. Smaller makes hit sounds quicker; larger cures crackling.",
    "music_volume": "The loudness of songs and their previews.",
    "effect_volume": "The loudness of hit sounds.",
    "hit_sound": "A short sound as you press a lane's key.",
    "fullscreen": "Fullscreen or a window. F11 switches on any screen.",
    "frame_cap": "The most frames drawn each second during play. Judging doesn't depend on it.",
    "color_blind": "Colours that stay distinct with the common kinds of colour blindness.",
    "reduced_motion": "Keeps effects still. Only the notes move.",
    "reduced_flashing": "Dims bursts and beams, and stops the pulse on the beat.",
    "ruleset": "Classic is the original's judging. Precise is tighter, and fair on dense charts.",
    "rank_counts_breaks": "Under Classic, rank by accuracy with Breaks, as the Flash game does.",
    "auto_fever": "The game presses your fever key as soon as the gauge is full. Runs still set records.",
    "keep_pitch": "At another rate. Off, a faster song is higher too.",
    "keysounds_on_time": "Every note sounds on time, hit or not. Use it if your hits sound late.",
    "song_folders": "Folders that song select lists, with all that is below them.",
    "code_page": "If titles from other games or old MP3s look wrong, choose their language.",
    "calibration_asked": "Whether the first start has offered calibration.",
    "ruleset_asked": "Whether an import has offered the Precise ruleset.",
    "offset_device": "The device that `offset` is for. Others are under [device_offsets].",
    "default_device": "The system's default device when the game last looked.",
    "keys": "Each key mode's lanes, from the left. Keys are named for their place on a US keyboard.",
    "second_keys": 'Another key for each lane, or "none". A key that has a job above keeps that job.',
    "pad": "Each key mode's lanes and then fever on a pad. Slashes join controls that do the same.",
    "turntable": "The axis of an arcade controller that goes round. One full turn is enough to detect it.",
    "fever": "Each key mode's fever key, which can't be one of its lanes.",
}
SPECS = {spec.name: spec._replace(help=_HELP[spec.name.partition(".")[0]]) for spec in _ROWS}
LISTED = tuple(spec.name for spec in _ROWS if not spec.internal)
# The key mode and look of each name such as "7k.speed". Its value is None while the mode has none of its own.
OWN_LOOKS = {own_name(keys, name): (keys, name) for keys in DEFAULT_KEYS for name in LOOKS}


def spec_of(name: str) -> Spec:
    if name in OWN_LOOKS:
        return SPECS[OWN_LOOKS[name][1]]._replace(name=name)
    return SPECS["offset"]._replace(name=name) if name.startswith(DEVICE_OFFSET) else SPECS[name]


def flattened(fields: Mapping[str, Any]) -> Values:
    """Fields of `Settings` by name, with the KEY_TABLES spread into one name a key mode."""
    values: Values = {}
    for name, value in fields.items():
        if name in KEY_TABLES:
            values |= {f"{name}.{keys}": bound for keys, bound in value.items()}
        elif name == "own_looks":
            values |= {own: value.get(keys, {}).get(look) for own, (keys, look) in OWN_LOOKS.items()}
        else:
            values[name] = value
    return values


def listed(settings: Settings) -> Values:
    """The values that the player sees, by name."""
    values = flattened(vars(settings))
    return {name: values[name] for name in (*LISTED, *OWN_LOOKS) if values[name] is not None}


def defaults() -> Values:
    return flattened(vars(Settings())) | {"offset_device": "", "default_device": ""}


def restored() -> Values:
    """What restoring the defaults changes. Song folders are the player's library, so they stay."""
    shared = {name: value for name, value in defaults().items() if name in LISTED and name != "song_folders"}
    return shared | dict.fromkeys(OWN_LOOKS)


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
    for table in KEY_TABLES:
        fields[table] = {keys: values[f"{table}.{keys}"] for keys in DEFAULT_KEYS}
    fields["own_looks"] = {}
    for name, (keys, look) in OWN_LOOKS.items():
        if values[name] is not None:
            fields["own_looks"].setdefault(keys, {})[look] = values[name]
    return Settings(**fields | {"offset": values.get(offset_name(values, device), 0)})


def fever_conflict(values: Values, keys: int) -> str | None:
    lanes, fever = values[f"keys.{keys}"], values[f"fever.{keys}"]
    if fever not in lanes:
        return None
    return f'{fever} can\'t be both lane {lanes.index(fever) + 1} of "keys.{keys}" and "fever.{keys}"'


def second_key_conflict(values: Values, keys: int) -> str | None:
    taken = (*values[f"keys.{keys}"], values[f"fever.{keys}"])
    twice = next((key for key in values[f"second_keys.{keys}"] if key in taken), None)
    return twice and f'{twice} already has a job in {keys}K, so it can\'t be in "second_keys.{keys}"'
