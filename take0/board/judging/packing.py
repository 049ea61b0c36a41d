"""A replay and a graph in the form in which they are stored."""

import hashlib
import math
import zlib
from collections.abc import Sequence
from typing import TypeVar

import msgspec

from take0.board.judging.judged import Graph
from take0.files.jsonfile import JsonObject

T = TypeVar("T")

_MOST_POINTS = 400


def thinned(points: Sequence[T]) -> list[T]:
    """Evenly chosen points that end with the last one."""
    step = max(1, math.ceil(len(points) / _MOST_POINTS))
    return list(points[(len(points) - 1) % step :: step])


def packed(value: Graph | JsonObject) -> bytes:
    return zlib.compress(msgspec.json.encode(value), level=1)


def digest_of(replay: JsonObject) -> str:
    """Equal for two posts of one run, whichever version of the format they came in."""
    played = {key: value for key, value in replay.items() if key not in ("version", "pauses")}
    return hashlib.sha256(msgspec.json.encode(played, order="sorted")).hexdigest()
