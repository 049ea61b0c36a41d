"""From a source file to our charts, each with its song and picture."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from take0.chart import Chart, loads
from take0.files.errors import Take0Error, blaming
from take0.files.listings import sound_stem
from take0.files.text import DETECT, clean_line, decode_text
from take0.formats import media
from take0.formats.foreign import ForeignChart, Skipped, Unplayable, keysounds_of, repaired
from take0.formats.osu import beatmap as osu
from take0.formats.sources import BMS_SUFFIXES, Source, SourceFile, refuse_sealed
from take0.formats.stepmania import mp3_lead
from take0.formats.stepmania import simfile as stepmania

_READERS = {".osu": osu.read, ".sm": stepmania.read_sm, ".ssc": stepmania.read_ssc}
_NO_SONG = "virtual"  # what a map that is all keysounds calls its song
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

    @property
    def awaited_song(self) -> str:
        """The song that a chart with keysounds names. Its name is kept if it is missing, or none would be sought."""
        return self.chart.info.song_file if self.chart.sounds else ""


def read_source(source: Source, code_page: str = DETECT) -> Iterator[Imported | Skipped]:
    """Read each chart in a file. Raises Take0Error if the file as a whole is no chart."""
    file, folder = source.file, source.folder
    with blaming(file.label):
        refuse_sealed(file.label)
        data = file.read()
        if data.startswith(_APPLE_DOUBLE):
            raise Take0Error("this is a macOS resource file, not a chart")
        if file.suffix == ".note":
            chart = loads(data)
            art = media.find_picture(
                folder, [chart.info.art_file], "albumart", "cover", "folder", file.label.stem
            )
            song = media.find_song(folder, chart.info.song_file, "song", file.label.stem)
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
    if suffix in BMS_SUFFIXES:
        from take0.formats.bms import bmson  # as above
        from take0.formats.bms import text as bms

        return bmson.read(text) if suffix == ".bmson" else bms.read(text)
    if suffix not in _READERS:
        raise Take0Error("this isn't a .osu, .osz, .sm, .ssc, .qua, .qp, BMS, .zip or .note file")
    return _READERS[suffix](text)


def _finish(foreign: ForeignChart, source: Source) -> Imported:
    info, folder, suffix = foreign.info, source.folder, source.file.suffix
    is_stepmania = suffix in (".sm", ".ssc")
    stem = source.file.label.stem
    if is_stepmania:
        song = media.find_song(folder, info.song_file, stem) or media.first_sound(folder)
        art = media.stepmania_picture(folder, foreign, stem)
    else:
        song = media.find_song(folder, info.song_file)
        art = media.find_picture(folder, foreign.files.pictures, f"{stem}-jacket", f"{stem}-bg", stem, "bg")
    samples = foreign.files.samples
    if suffix == ".osu":
        own = set(samples)
        samples += [each for each in media.storyboard_samples(folder, stem, not song) if each not in own]
    shift_ms = 0.0
    if song and (suffix == ".osu" or foreign.timed_for_osu):
        shift_ms = osu.AUDIO_OFFSET_MS
    elif suffix == ".osu" and (track := media.backing_track(folder, foreign)):
        backing, start_ms = track
        shift_ms = osu.AUDIO_OFFSET_MS - start_ms
        info = replace(info, song_file="")
        if len(samples) == 1:  # among others it stays a keysound, so that it keeps time with them
            song, samples = backing, []
    elif song and is_stepmania and media.is_mp3(song):
        shift_ms = -mp3_lead.lead_ms(song.read(mp3_lead.OPENING_BYTES, whole=False))
    if suffix in BMS_SUFFIXES:
        previews = filter(None, (info.preview_file, "preview"))  # players take that name without a tag
        info = replace(
            info, preview_file=next((name for name in previews if media.find_sound(folder, name)), "")
        )
    if samples:
        foreign = replace(foreign, sounds=keysounds_of(samples))
    if foreign.sounds and not song and sound_stem(info.song_file).lower() == _NO_SONG:
        info = replace(info, song_file="")
    named = replace(info, title=info.title or clean_line(stem))
    chart, changes = repaired(replace(foreign, info=named), shift_ms)
    return Imported(chart, song, art, changes, warnings=tuple(foreign.warnings))
