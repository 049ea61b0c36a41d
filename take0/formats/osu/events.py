"""The pictures and sounds in the [Events] of a .osu or a storyboard (.osb), as osu!'s decoders read them."""

import math
import re
from collections.abc import Iterable

from take0.files.text import clean_line
from take0.formats.foreign import NamedFiles, Sample, number

_NAME = r'\s*(?:"(?P<quoted>[^"]*)"|(?P<bare>[^,]*))'
_BACKGROUND = re.compile(r"(?:0|Background|1|Video)\s*,[^,]*," + _NAME)
_SPRITE = re.compile(r"(?:4|Sprite)\s*,[^,]*,[^,]*," + _NAME)
_SAMPLE = re.compile(r"(?:5|Sample)\s*,(?P<time>[^,]*),[^,]*," + _NAME + r"\s*,?(?P<volume>[^,]*)")
_VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".flv", ".mpg", ".wmv", ".m4v")


def named_files(events: Iterable[str], shift_ms: int = 0) -> NamedFiles:
    """The last background wins, and old maps call theirs a video. The first sprite stands in for one."""
    backgrounds, sprites, samples = [], [], []
    for line in events:
        if match := _BACKGROUND.match(line):
            if not _name(match).lower().endswith(_VIDEO_SUFFIXES):
                backgrounds.append(_name(match))
        elif match := _SPRITE.match(line):
            sprites.append(_name(match))
        elif (match := _SAMPLE.match(line)) and not math.isnan(start_ms := number(match["time"])):
            samples.append(Sample(_name(match), start_ms + shift_ms, volume=number(match["volume"], 100)))
    return NamedFiles(pictures=[*reversed(backgrounds), *sprites[:1]], samples=samples)


def _name(match: re.Match[str]) -> str:
    return clean_line(match["quoted"] or match["bare"] or "")
