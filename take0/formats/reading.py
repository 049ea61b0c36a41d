"""From a source file to our charts, each with its song and picture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from take0.chart import Chart, loads
from take0.files import mp3
from take0.files.disk import MEGABYTE
from take0.files.errors import Take0Error, blaming
from take0.files.names import AUDIO_SUFFIXES, PICTURE_SUFFIXES
from take0.files.text import DETECT, clean_line, decode_text
from take0.formats.foreign import ForeignChart, Skipped, Unplayable, repaired
from take0.formats.osu import beatmap as osu
from take0.formats.sources import Folder, Source, SourceFile
from take0.formats.stepmania import simfile as stepmania

_READERS = {".osu": osu.read, ".sm": stepmania.read_sm, ".ssc": stepmania.read_ssc}
_TAG_ROOM_BYTES = 8 * MEGABYTE  # a cover in the tags comes before the first frame
_APPLE_DOUBLE = b"\x00\x05\x16\x07"


@dataclass(frozen=True)
class Imported:
    """A chart with its song and picture. A .note keeps its bytes in `data`, so a changed one stays marked."""

    chart: Chart
    song: SourceFile | None
    art: SourceFile | None
    changes: Counter[str] = field(default_factory=Counter)
    data: bytes | None = None
    warnings: tuple[str, ...] = ()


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
            song = _find(folder, chart.info.song_file, AUDIO_SUFFIXES, ("song",))
            yield Imported(chart, song, art, data=data)
            return
        try:
            found = _read_foreign(decode_text(data, code_page), file.suffix)
        except Unplayable as error:
            found = [Skipped("", error.cause)]
    for foreign in found:
        if isinstance(foreign, Skipped):
            yield foreign
            continue
        try:
            yield _finish(foreign, source)
        except Take0Error as error:
            yield Skipped(foreign.info.difficulty_name, error.cause)


def _read_foreign(text: str, suffix: str) -> list[ForeignChart | Skipped]:
    if suffix == ".qua":
        from take0.formats import quaver  # YAML is slow to import, and the game's start shouldn't wait

        return quaver.read(text)
    if suffix not in _READERS:
        raise Take0Error("this isn't a .osu, .osz, .sm, .ssc, .qua, .qp, .zip or .note file")
    return _READERS[suffix](text)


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
    if song and (suffix == ".osu" or foreign.timed_for_osu):
        shift_ms = osu.AUDIO_OFFSET_MS
    elif song and is_stepmania and song.suffix == ".mp3":
        lead = mp3.lead_of(song.read(_TAG_ROOM_BYTES, whole=False))
        shift_ms = -lead.delay_ms - (lead.frame_ms if lead.tag == b"Info" else 0)  # StepMania plays both
    named = replace(info, title=info.title or clean_line(stem))
    chart, changes = repaired(replace(foreign, info=named), shift_ms)
    return Imported(chart, song, art, changes, warnings=tuple(foreign.warnings))


def _find(folder: Folder, name: str, suffixes: tuple[str, ...], stems: tuple[str, ...]) -> SourceFile | None:
    """The named file; else that name, or one of `stems`, with another suffix. Only media is ever taken."""
    stems = (name.rpartition(".")[0], *stems)
    names = [name, *(stem + suffix for stem in stems if stem for suffix in suffixes)]
    return next((file for file in map(folder.find, names) if file and file.suffix in suffixes), None)
