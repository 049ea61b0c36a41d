"""From a source file to our charts, each with its song and picture."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from take0.chart import Chart, ChartInfo, loads
from take0.files import mp3
from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error, blaming
from take0.files.names import AUDIO_SUFFIXES, PICTURE_SUFFIXES
from take0.files.text import DETECT, clean_line, decode_text
from take0.formats import osu
from take0.formats.foreign import ForeignChart, Skipped, Unplayable, repaired
from take0.formats.sources import Folder, Source, SourceFile
from take0.formats.stepmania import simfile as stepmania

_TAG_ROOM_BYTES = 8 * MEGABYTE  # a cover in the tags comes before the first frame
_APPLE_DOUBLE = b"\x00\x05\x16\x07"


@dataclass(frozen=True)
class Imported:
    """A .note keeps its own bytes in `data`, so that one that was changed stays marked."""

    chart: Chart
    song: SourceFile | None
    art: SourceFile | None
    changes: Counter[str] = field(default_factory=Counter)
    data: bytes | None = None


def read_source(source: Source, code_page: str = DETECT) -> Iterator[Imported | Skipped]:
    """Read each chart in a file. Raises Take0Error if the file as a whole is no chart."""
    file, folder = source.file, source.folder
    with blaming(file.label):
        data = file.read()
        if data.startswith(_APPLE_DOUBLE):
            raise Take0Error("this is a macOS resource file, not a chart")
        if file.suffix == ".note":
            chart = loads(data)
            art = _find(folder, chart.info.art_file, PICTURE_SUFFIXES, ("albumart", "cover"))
            yield Imported(
                chart, _find(folder, chart.info.song_file, AUDIO_SUFFIXES, ("song",)), art, data=data
            )
            return
        try:
            found = _reader(file.suffix)(decode_text(data, code_page))
        except Unplayable as error:
            found = [Skipped("", error.cause)]
    for foreign in found:
        try:
            yield foreign if isinstance(foreign, Skipped) else _finish(foreign, source)
        except Take0Error as error:
            yield Skipped(
                foreign.info.difficulty_name if isinstance(foreign, ForeignChart) else "", error.cause
            )


def _reader(suffix: str) -> Callable[[str], list[ForeignChart | Skipped]]:
    if suffix == ".qua":
        from take0.formats import quaver  # YAML is slow to import, and the game's start shouldn't wait

        return quaver.read
    readers = {".osu": osu.read, ".sm": stepmania.read_sm, ".ssc": stepmania.read_ssc}
    if suffix not in readers:
        raise Take0Error("this isn't a .osu, .osz, .sm, .ssc, .qua, .qp, .zip or .note file")
    return readers[suffix]


def _finish(foreign: ForeignChart, source: Source) -> Imported:
    info, folder, suffix = foreign.info, source.folder, source.file.suffix
    is_stepmania = suffix in (".sm", ".ssc")
    stem = source.file.label.stem
    song = _find(folder, info.song_file, AUDIO_SUFFIXES, (stem,) if is_stepmania else ())
    if song is None and is_stepmania:  # StepMania too plays the folder's one song, whatever #MUSIC says
        songs = [file for file in folder.files() if file.suffix in AUDIO_SUFFIXES]
        song = songs[0] if len(songs) == 1 else None
    art = _find(folder, info.art_file, PICTURE_SUFFIXES, (f"{stem}-jacket", f"{stem}-bg", stem, "bg"))
    shift_ms = 0.0
    if song and suffix == ".osu":
        shift_ms = osu.AUDIO_OFFSET_MS
    elif song and is_stepmania and song.suffix == ".mp3":
        lead = mp3.lead_of(song.read(_TAG_ROOM_BYTES, whole=False))
        shift_ms = -lead.delay_ms - (lead.frame_ms if lead.tag == b"Info" else 0)  # StepMania plays both
    named: ChartInfo = replace(info, title=info.title or clean_line(stem))
    chart, changes = repaired(replace(foreign, info=named), shift_ms)
    return Imported(chart, song, art, changes)


def _find(folder: Folder, name: str, suffixes: tuple[str, ...], stems: tuple[str, ...]) -> SourceFile | None:
    """The named file; else that name, or one of `stems`, with another suffix. Only media is ever taken."""
    names = [
        name,
        *(stem + suffix for stem in (name.rpartition(".")[0], *stems) if stem for suffix in suffixes),
    ]
    return next((file for file in map(folder.find, names) if file and file.suffix in suffixes), None)
