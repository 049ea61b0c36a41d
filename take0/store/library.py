"""The songs on offer."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from take0.store.catalog import SongEntry, group_songs, read_entry
from take0.store.locate import Locator


def chart_files(root: Path) -> Iterator[Path]:
    for folder, _, names in os.walk(root):
        for name in sorted(names):
            if name.lower().endswith(".note") and not name.startswith("."):
                yield Path(folder, name)


def scan(roots: Iterable[Path]) -> list[SongEntry]:
    locator = Locator()
    return group_songs(read_entry(path, locator) for root in roots for path in chart_files(root))
