"""Another game's folder in the library: its charts are converted into the cache, and its audio stays put."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from msgspec import structs

from take0.chart import save
from take0.chart.entries import ChartEntry
from take0.chart.table import table_of
from take0.files.errors import Take0Error
from take0.files.listings import Listings
from take0.formats.damage import tells_of_damage
from take0.formats.foreign import Skipped
from take0.formats.reading import read_source
from take0.formats.sources import SourceFile, disk_source
from take0.store.library.catalog import broken_entry, entry_of, pack_of
from take0.store.library.locate import LINKED, Locator, link


def linked_entries(path: Path, cache: Path, locator: Locator, code_page: str) -> tuple[ChartEntry, ...]:
    """Convert one file into the cache. Charts for other game modes are left out with no message."""
    folder = cache / LINKED / hashlib.sha256(os.fsencode(path)).hexdigest()[:24]

    def name_of(file: SourceFile | None) -> str:
        return file.label.relative_to(path.parent).as_posix() if file else ""

    entries: list[ChartEntry] = []
    lost: tuple[ChartEntry, ...] = ()
    try:
        for number, found in enumerate(read_source(disk_source(path, Listings()), code_page)):
            if not isinstance(found, Skipped):
                info = replace(
                    found.chart.info,
                    song_file=name_of(found.song) or found.awaited_song,
                    art_file=name_of(found.art),
                )
                info = replace(info, pack=pack_of(path))
                chart, chart_path = replace(found.chart, info=info), folder / f"{number}.note"
                if not entries:
                    link(folder, path.parent)
                save(chart, chart_path)
                entry = entry_of(table_of(chart), chart_path, locator)
                entries.append(structs.replace(entry, source=os.fsencode(path), damaged=bool(found.warnings)))
            elif tells_of_damage(found.reason):
                lost = (broken_entry(path, Take0Error(found.reason, path)),)
    except Take0Error as error:
        return (broken_entry(path, error),)
    return tuple(entries) or lost
