"""The optional keys of a .note file that hold its keysounds and scroll effects."""

from typing import Annotated, Any

import msgspec

from take0.chart.model import MAX_TIME_MS, Chart
from take0.chart.scroll import Scroll, SpeedChange
from take0.chart.sounds import BACKGROUND, Clip, Cue, Keysounds
from take0.files.errors import Take0Error
from take0.files.jsonfile import JsonObject

EFFECT_KEYS = ("SOUNDS", "SOUND_CUES", "SOUNDS_CUT", "SCROLL", "SCRATCH")
MAX_SPEED = 1e9  # charts jump by a huge speed that lasts an instant

_Time = Annotated[float, msgspec.Meta(ge=-10 * MAX_TIME_MS, le=10 * MAX_TIME_MS)]
_Length = Annotated[float, msgspec.Meta(ge=0, le=10 * MAX_TIME_MS)]
_Lane = Annotated[int, msgspec.Meta(ge=BACKGROUND, le=7)]
_Volume = Annotated[int, msgspec.Meta(ge=0, le=1000)]
_Speed = Annotated[float, msgspec.Meta(ge=-MAX_SPEED, le=MAX_SPEED)]


def read_effects(document: JsonObject) -> dict[str, Any]:
    """The fields of a `Chart` that these keys hold. A file with none of them costs nothing more to read."""
    if document.keys().isdisjoint(EFFECT_KEYS):
        return {}
    clips = _rows(document, "SOUNDS", tuple[str, _Length, _Length], "[file, start in ms, length in ms]")
    cues = _rows(
        document, "SOUND_CUES", tuple[_Time, _Lane, int, _Volume], "[time in ms, lane, sound, volume]"
    )
    changes = _rows(document, "SCROLL", tuple[_Time, _Speed], "[time in ms, speed]")
    cuts = document.get("SOUNDS_CUT") is True
    return {
        "sounds": Keysounds(tuple(map(Clip._make, clips)), tuple(sorted(map(Cue._make, cues))), cuts),
        "scroll": Scroll(tuple(sorted(map(SpeedChange._make, changes), key=lambda change: change.time_ms))),
        "has_scratch": document.get("SCRATCH") is True,
    }


def effect_keys(chart: Chart) -> JsonObject:
    keys = {
        "SOUNDS": [list(clip) for clip in chart.sounds.clips],
        "SOUND_CUES": [list(cue) for cue in chart.sounds.cues],
        "SOUNDS_CUT": chart.sounds.cuts,
        "SCROLL": [list(change) for change in chart.scroll.changes],
        "SCRATCH": chart.has_scratch,
    }
    return {key: value for key, value in keys.items() if value}


def _rows(document: JsonObject, key: str, row_type: Any, shape: str) -> list[Any]:
    try:
        return list(msgspec.convert(document.get(key) or [], list[row_type], strict=False))
    except msgspec.ValidationError as error:
        raise Take0Error(f"{key} should be a list of {shape} ({error})") from error
