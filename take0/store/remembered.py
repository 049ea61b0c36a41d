"""Small files that keep this machine's place between starts, such as the window's size."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, Literal, TypeVar

import msgspec

from take0.files.disk import MEGABYTE, write_atomically
from take0.files.errors import Take0Error
from take0.files.jsonfile import read_object


class Place(msgspec.Struct, frozen=True, kw_only=True):
    """The base of what is remembered. Every field has a default."""

    version: Literal[1] = 1


Kept = TypeVar("Kept", bound=Place)


@dataclass
class Remembered(Generic[Kept]):
    """One such file. Nothing in it is the player's work, so a damaged or unwritable one is passed over."""

    path: Path
    kind: type[Kept]

    def __post_init__(self) -> None:
        try:
            self.value = msgspec.convert(read_object(self.path, "a saved place", MEGABYTE), self.kind)
        except (Take0Error, ValueError):
            self.value = self.kind()

    def keep(self, value: Kept) -> None:
        if value != self.value:
            self.value = value
            with suppress(Take0Error):
                write_atomically(self.path, json.dumps(msgspec.to_builtins(value)).encode())
