"""Charts packed for osu!mania, Quaver and StepMania."""

from collections.abc import Callable, Hashable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from take0.analysis.difficulty import difficulty_of
from take0.chart import Chart
from take0.charting.export_files import Members
from take0.charting.export_media import Media, music_of
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import encode
from take0.files.names import legal_name, numbered
from take0.formats.osu import beatmap
from take0.formats.osu import writer as osu
from take0.formats.stepmania import mp3_lead
from take0.formats.stepmania import writer as stepmania
from take0.store.library.song_folders import folder_name

_METER_PER_STAR = 3  # a rough match to the meters of keyboard packs


class Item(NamedTuple):
    """A chart to export, with the files that it came from."""

    chart: Chart
    path: Path
    song: Path | None
    art: Path | None


class Packing(NamedTuple):
    members: Members
    cache: Path
    progress: Callable[[float], object]
    warnings: list[str]

    def media(self, folder: str = "") -> Media:
        return Media(self.members, self.cache, self.progress, self.warnings, folder)


def pack_osu(items: Sequence[Item], packing: Packing) -> None:
    media, taken = packing.media(), set()
    for index, item in enumerate(items):
        chart = media.add(*item)
        title, artist = osu.ascii_names(chart.info)
        name = folder_name(artist, title)
        first = _osu_version(chart, [other.chart for other in (*items[:index], *items[index + 1 :])])
        versions = chain([first], (f"{first} ({number})" for number in count(2)))
        version = next(free for free in versions if (name, free.lower()) not in taken)
        taken.add((name, version.lower()))
        text = osu.write(chart, version, -beatmap.AUDIO_OFFSET_MS if chart.info.song_file else 0)
        packing.members.add_data(f"{name} [{legal_name(version)}].osu", encode(text))


def _osu_version(chart: Chart, others: Sequence[Chart]) -> str:
    """osu! tells a song's charts apart by name alone, so a name that two key modes share gets the mode."""
    info, name = chart.info, osu.ascii_name(chart.info.difficulty_name, "")
    is_shared = any(
        other.keys != chart.keys
        and (other.info.title, other.info.difficulty_name.lower())
        == (info.title, info.difficulty_name.lower())
        for other in others
    )
    return f"{chart.keys}K {name}".strip() if is_shared or not name else name


def pack_quaver(items: Sequence[Item], packing: Packing) -> None:
    from take0.formats import quaver_writer  # YAML is slow to import, and the game's start shouldn't wait

    media = packing.media()
    for item in _with_notes(items, packing):
        chart = media.add(*item)
        if chart.keys not in quaver_writer.USUAL_KEYS:
            packing.warnings.append(f"{item.path.name}: older versions of Quaver open only 4K and 7K charts.")
        level = legal_name(f"{chart.keys}K {chart.info.difficulty_name}".strip())
        name = f"{folder_name(chart.info.artist, chart.info.title)} [{level}].qua"
        packing.members.add_data(name, encode(quaver_writer.write(chart)))


def pack_simfile(items: Sequence[Item], packing: Packing) -> None:
    first, *others = _by_song(_with_notes(items, packing))
    if others:
        raise Take0Error("an .sm holds one song, and these charts have several; export an .smzip instead")
    _add_simfile(first, packing, "")


def pack_smzip(items: Sequence[Item], packing: Packing) -> None:
    taken = set()
    for song in _by_song(_with_notes(items, packing)):
        info = song[0].chart.info
        names = numbered(Path(folder_name(info.artist, info.title)), is_folder=True)
        name = next(path.name for path in names if path.name.lower() not in taken)
        taken.add(name.lower())
        _add_simfile(song, packing, f"Songs/Take 0/{name}/")


def _add_simfile(items: Sequence[Item], packing: Packing, folder: str) -> None:
    media, art = packing.media(folder), next((item.art for item in items if item.art), None)
    charts = [media.add(*item._replace(art=art)) for item in items]
    info, song, shift_ms = charts[0].info, items[0].song, 0.0
    if song and info.song_file.endswith(".mp3"):
        with blaming(song), song.open("rb") as file:
            shift_ms = mp3_lead.lead_ms(file.read(mp3_lead.OPENING_BYTES))
    meters = [max(1, round(difficulty_of(chart) * _METER_PER_STAR)) for chart in charts]
    with blaming(items[0].path):
        text, warnings = stepmania.write(charts, meters, shift_ms)
    packing.warnings.extend(warnings)
    packing.members.add_data(f"{folder_name(info.artist, info.title)}.sm", encode(text), folder)


def _by_song(items: Sequence[Item]) -> list[list[Item]]:
    songs: dict[Hashable, list[Item]] = {}
    for item in items:
        music = music_of(item.chart, item.path, item.song)
        songs.setdefault(music or (item.chart.info.artist, item.chart.info.title), []).append(item)
    return list(songs.values())


def _with_notes(items: Sequence[Item], packing: Packing) -> list[Item]:
    if not (kept := [item for item in items if item.chart.notes]):
        raise Take0Error("there are no notes to export")
    empty = (item.path.name for item in items if not item.chart.notes)
    packing.warnings.extend(f"{name}: it has no notes, so it is left out." for name in empty)
    return kept
