"""The settings of the playfield's look. Each is the default for all key modes, and a mode can have its own."""

from take0.store.settings.kinds import Height, Kind, Number, OneOf, Switch, Text

MAX_SPEED = 7

_HEIGHT = Height(Number(70, 660, "px", stride=10))

# Each one's label, kind and help, in the order of the set-up screen.
LOOKS: dict[str, tuple[str, Kind, str]] = {
    "speed": (
        "Speed",
        Number(1, MAX_SPEED, step=0, stride=0.5),
        "How fast notes scroll. Up and Down change it during play too.",
    ),
    "upward_scroll": ("Upward scroll", Switch(), "Notes rise to a judgment line at the top."),
    "note_shape": (
        "Notes",
        OneOf(("equipped", "bars", "circles", "arrows")),
        "Bars, circles, arrows, or the skin that is equipped in Rewards.",
    ),
    "skin": (
        "Skin",
        Text("the name of a skin, or none"),
        "Pictures in place of the notes above. Drop an osu! skin (.osk) on the window to add it.",
    ),
    "note_size": (
        "Note size",
        Number(50, 200, "%", stride=5),
        "The thickness of bars, or the size of other notes. None grows wider than its lane.",
    ),
    "snap_colors": (
        "Snap colours",
        Switch(),
        "Colours each note by its place in the beat, and not by its lane.",
    ),
    "receptors": (
        "Receptors",
        OneOf(("auto", "always", "never")),
        "An outline of a note in each lane, in place of the line. Auto shows them for circles and arrows.",
    ),
    "lane_width": (
        "Lane width",
        Number(60, 140, "%", stride=2),
        "The lanes stop growing when they fill the room between the song's card and the score.",
    ),
    "hit_position": (
        "Hit position",
        Number(100, 360, "px", stride=2),
        "How far the judgment line is from the near edge of the screen, which is 720 high.",
    ),
    "field_position": (
        "Field position",
        OneOf(("left", "center", "right")),
        "Where the lanes stand during a song. The song's card and the score make room.",
    ),
    "lane_cover": (
        "Lane cover",
        Number(0, 80, "%", stride=5),
        "Hides the far end of the lanes, so that fewer notes are in sight.",
    ),
    "judgment_position": ("Judgment", _HEIGHT, "How far the judgment's word is from the near edge, or off."),
    "combo_position": ("Combo", _HEIGHT, "How far the combo is from the near edge, or off."),
    "error_bar_position": ("Error bar", _HEIGHT, "How far the error bar is from the near edge, or off."),
    "bar_lines": ("Bar lines", Switch(), "A line across the lanes at the start of each bar."),
    "hit_effects": ("Hit effects", Switch(), "The burst of a hit, and the beam of a key that is down."),
    "background_dim": (
        "Background dim",
        Number(0, 100, "%", stride=5),
        "How much the cover behind the lanes is darkened.",
    ),
    "whole_picture": (
        "Wide pictures whole",
        Switch(),
        "Shows a song's wide picture sharp and uncut behind the lanes. Off, it is blurred.",
    ),
}


def own_name(keys: int, name: str) -> str:
    """The name of a key mode's own value for a look, such as "7k.speed"."""
    return f"{keys}k.{name}"
