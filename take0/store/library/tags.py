"""Title, artist, tempo and cover from a song's tags."""

import base64
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import mutagen
import mutagen.flac

from take0.files.audio_kind import parsed_audio
from take0.files.text import DETECT, clean_line, decode_text

_FRONT_COVER = 3


class Tags(NamedTuple):
    title: str = ""
    artist: str = ""
    bpm: str = ""
    cover: bytes | None = None


def read_tags(path: Path, code_page: str = DETECT) -> Tags:
    """Read a song's tags. Missing or damaged ones come back empty."""
    with suppress(Exception), path.open("rb") as file:  # mutagen raises many kinds on damaged files
        audio = parsed_audio(file)
        if audio is not None and audio.tags is not None:
            title = _text(audio.tags, code_page, "TIT2", "title", "©nam", "Title")
            artist = _text(audio.tags, code_page, "TPE1", "artist", "©ART", "Author")
            return Tags(title, artist, _text(audio.tags, code_page, "TBPM", "bpm", "tmpo"), _cover(audio))
    return Tags()


def _values(tags: Any, key: str) -> Any:
    try:
        return tags[key]
    except (KeyError, ValueError):
        return []


def _text(tags: Any, code_page: str, *keys: str) -> str:
    for key in keys:
        if values := _values(tags, key):
            text = ", ".join(str(value) for value in getattr(values, "text", values))
            if getattr(values, "encoding", None) == 0:  # "Latin-1" in ID3, but often Korean or Japanese
                text = decode_text(text.encode("latin-1"), code_page)
            return clean_line(text)
    return ""


def _cover(audio: Any) -> bytes | None:
    pictures = list(getattr(audio, "pictures", []))
    if hasattr(audio.tags, "getall"):
        pictures += audio.tags.getall("APIC")
    for block in _values(audio.tags, "metadata_block_picture"):
        with suppress(ValueError, mutagen.MutagenError):
            pictures.append(mutagen.flac.Picture(base64.b64decode(block)))
    if pictures:
        return bytes(min(pictures, key=lambda picture: picture.type != _FRONT_COVER).data)
    return next((bytes(cover) for cover in _values(audio.tags, "covr")), None)
