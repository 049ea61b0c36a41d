"""Finding a chart's song, picture and keysounds in its folder, as the chart's own game would."""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, BinaryIO, cast

from mutagen.mp3 import MP3

from take0.files.audio_kind import parsed_audio
from take0.files.errors import Take0Error
from take0.files.listings import parts_of, sound_spellings
from take0.files.names import AUDIO_SUFFIXES, PICTURE_SUFFIXES
from take0.files.text import decode_text, folded
from take0.formats.foreign import ForeignChart, Sample
from take0.formats.osu.events import named_files
from take0.formats.sources import Folder, SourceFile

_STEPMANIA_AUDIO = (".mp3", ".oga", ".ogg", ".wav")
_MAX_NAMES = 4000  # of samples or pictures to look for; a real keysounded map has up to about 1,300
_MAX_OPENED = 16  # files that are opened to measure them
_SAMPLE_LINE = re.compile(r"[\r\n]((?:5|Sample)\s*,[^\r\n]*)")

Size = tuple[int, int]


def find_song(folder: Folder, name: str, *stems: str) -> SourceFile | None:
    """The named song; else that name, or one of `stems`, with another suffix."""
    return _find(folder, [name], stems, AUDIO_SUFFIXES, _length_ms)


def find_picture(folder: Folder, names: list[str], *stems: str) -> SourceFile | None:
    """The first of the named pictures that is there; else one of `stems` with a picture's suffix."""
    return _find(folder, names[:_MAX_NAMES], stems, PICTURE_SUFFIXES, _size)


def find_sound(folder: Folder, name: str, subfolder: str = "") -> SourceFile | None:
    """A keysound, as BMS players find one. `subfolder` is tried before the folder itself."""
    homes = [f"{subfolder}/", ""] if subfolder else [""]
    found = (folder.find(home + spelling) for home in homes for spelling in sound_spellings(name))
    return next(filter(None, found), None)


def storyboard_samples(folder: Folder, chart_stem: str, search: bool) -> list[Sample]:
    """The sounds that all of a set's maps share. Its storyboard is named like them, less the [difficulty].

    With `search`, one of any name will do. That takes a look at every file, which a library's scan would feel.
    """
    storyboard = folder.find(f"{chart_stem.partition(' [')[0]}.osb")
    if storyboard is None and search:
        storyboard = next(iter(_listed(folder, (".osb",))), None)
    with suppress(Take0Error):  # the chart can do without it
        if storyboard:
            return named_files(_SAMPLE_LINE.findall(decode_text(storyboard.read()))).samples
    return []


def first_sound(folder: Folder) -> SourceFile | None:
    """What StepMania plays when #MUSIC names no file: the first sound, or the second after an intro."""
    sounds = _listed(folder, _STEPMANIA_AUDIO) or _listed(folder, AUDIO_SUFFIXES)
    if len(sounds) > 1 and _stem(sounds[0]).startswith("intro"):
        return sounds[1]
    return next(iter(sounds), None)


def is_mp3(song: SourceFile) -> bool:
    """By its bytes, as StepMania tries every decoder on a file whose suffix is wrong."""
    return isinstance(_parsed(song), MP3)


def backing_track(folder: Folder, chart: ForeignChart) -> tuple[SourceFile, float] | None:
    """The sample that holds the music of a keysounded osu! map, and when it starts.

    It is played once, starts by the first note so that no note is lost, and lasts half of the chart or more.
    """
    samples = list(dict.fromkeys(Sample(each.name, each.start_ms) for each in chart.files.samples))
    if not samples or not chart.notes:
        return None
    first_ms, last_ms = min(note[0] for note in chart.notes), max(note[0] for note in chart.notes)
    plays = Counter(sample.name for sample in samples)
    early = [sample for sample in samples if plays[sample.name] == 1 and sample.start_ms <= first_ms]
    found = [
        (file, start_ms) for name, start_ms, *_ in early[:_MAX_NAMES] if (file := find_song(folder, name))
    ]
    found.sort(key=lambda track: track[0].size, reverse=True)
    for file, start_ms in found[:_MAX_OPENED]:
        if start_ms + (_length_ms(file) or 0) >= (first_ms + last_ms) / 2:
            return file, start_ms
    return None


def stepmania_picture(folder: Folder, chart: ForeignChart, stem: str) -> SourceFile | None:
    """A jacket or background, else a banner. Song::TidyUpData goes by tag, then by name, then by size."""
    if tagged := find_picture(folder, chart.files.pictures, f"{stem}-jacket", f"{stem}-bg"):
        return tagged
    banner = find_picture(folder, [chart.files.banner])
    taken = [banner, *map(folder.find, chart.files.ornaments)]
    labels = {file.label for file in taken if file}
    pictures = [file for file in _listed(folder, PICTURE_SUFFIXES) if file.label not in labels]
    by_name = {_role_by_name(_stem(file)): file for file in reversed(pictures)}
    if named := by_name.get("jacket") or by_name.get("background"):
        return named
    unnamed = [file for file in pictures if not _role_by_name(_stem(file))][:_MAX_OPENED]
    by_size = {_role_by_size(_size(file)): file for file in reversed(unnamed)}
    choices = [by_size.get("background"), by_size.get("jacket"), banner]
    choices += [by_name.get("banner"), by_size.get("banner"), find_picture(folder, [], stem)]
    return next(filter(None, choices), None)


def _role_by_name(stem: str) -> str:
    if stem.startswith("jk_") or "jacket" in stem or "albumart" in stem:
        return "jacket"
    if "background" in stem or stem.endswith("bg"):
        return "background"
    if "banner" in stem or stem.endswith(" bn"):
        return "banner"
    if "cdtitle" in stem or stem.endswith(("-cd", " disc", " title")):
        return "ornament"
    return ""


def _role_by_size(size: Size | None) -> str:
    if size is None:
        return ""
    width, height = size
    if width >= 320 and height >= 240:
        return "background"
    if width == height and height > 48:  # a smaller one is a charter's logo
        return "jacket"
    if (100 <= width <= 320 and 50 <= height <= 240) or width > max(200, 2 * height):
        return "banner"
    return ""


def _find(
    folder: Folder,
    names: list[str],
    stems: Iterable[str],
    suffixes: tuple[str, ...],
    measure: Callable[[SourceFile], object],
) -> SourceFile | None:
    """Only media is ever taken: a named file with an unusual suffix has to be one that `measure` can read."""
    for name in filter(None, names):
        last_part = "".join(parts_of(name)[-1:])  # the name may be a path on the charter's computer
        for spelling in dict.fromkeys([name, last_part]):
            if (file := folder.find(spelling)) and (file.suffix in suffixes or measure(file)):
                return file
            if file := _with_suffix(folder, [spelling.rpartition(".")[0], spelling], suffixes):
                return file
    return _with_suffix(folder, stems, suffixes)


def _with_suffix(folder: Folder, stems: Iterable[str], suffixes: tuple[str, ...]) -> SourceFile | None:
    names = (stem + suffix for stem in stems if stem for suffix in suffixes)
    return next(filter(None, map(folder.find, names)), None)


def _listed(folder: Folder, suffixes: tuple[str, ...]) -> list[SourceFile]:
    files = [file for file in folder.files() if file.suffix in suffixes]
    return sorted(files, key=lambda file: folded(file.label.name))


def _stem(file: SourceFile) -> str:
    return folded(file.label.stem)


def _length_ms(file: SourceFile) -> float | None:
    """How long a sound is by its header. None if the file isn't one."""
    audio = _parsed(file)
    return None if audio is None else float(audio.info.length * 1000)


def _parsed(file: SourceFile) -> Any:
    with suppress(Take0Error, OSError), file.open() as stream:
        return parsed_audio(cast(BinaryIO, stream))
    return None


def _size(file: SourceFile) -> Size | None:
    """A picture's width and height by its header. None if the file isn't one."""
    from PIL import Image  # here, so that the game's start doesn't wait for it

    warnings.filterwarnings("ignore", module="PIL")  # about damaged tags and huge sizes
    with suppress(Exception), file.open() as stream:  # Pillow raises many kinds on damaged files
        return Image.open(stream, formats=("JPEG", "PNG", "WEBP", "BMP", "GIF")).size
    return None
