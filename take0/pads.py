"""The names of a pad's buttons, directions and axes, and what is shown for each.

A pad that SDL knows has the names of an Xbox pad. Any other controller, and whatever a known one has
besides, is numbered from 1. Among keys, a control's place is its name after PREFIX.
"""

PREFIX = "pad:"
TURN = "turn"  # in a binding: the turntable, either way round
DIRECTIONS = {"up": "↑", "right": "→", "down": "↓", "left": "←"}  # in the order of a hat's bits
MAX_AXES = 8

_NAMED = {
    **{name: name.upper() for name in ("a", "b", "x", "y", "lb", "rb", "lt", "rt", "ls", "rs")},
    **{name: name.title() for name in ("back", "start")},
    **DIRECTIONS,
    **{f"{side}s_{way}": side.upper() + arrow for side in "lr" for way, arrow in DIRECTIONS.items()},
}
LABELS = {
    **_NAMED,
    **{f"button{number}": f"B{number}" for number in range(1, 129)},
    **{f"axis{number}{sign}": f"A{number}{sign}" for number in range(1, MAX_AXES + 1) for sign in "+-"},
    **{
        f"hat{number}_{way}": f"H{number}{arrow}" for number in (2, 3, 4) for way, arrow in DIRECTIONS.items()
    },
    **{TURN + sign: f"TT{sign}" for sign in ("", "+", "-")},
}


def is_numbered(name: str) -> bool:
    return name not in _NAMED


def places_of(binding: str) -> list[str]:
    """The places in a binding such as "left/button1", whose alternatives have slashes between."""
    return [
        PREFIX + name + sign
        for name in binding.split("/")
        for sign in (("+", "-") if name == TURN else ("",))
    ]
