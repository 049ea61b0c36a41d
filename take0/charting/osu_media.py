"""Songs and pictures in the formats that osu! opens. A file's bytes say what it is, whatever its name."""

import io
import struct
import warnings
from collections.abc import Callable
from pathlib import Path

import soundfile

from take0.audio.song import SAMPLE_RATE, Audible
from take0.files.audio_kind import MP3_KIND, VORBIS_KIND, audio_kind
from take0.files.errors import Take0Error, blaming

_PICTURE_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP")
_SHOWN_SUFFIXES = {"JPEG": ".jpg", "MPO": ".jpg", "PNG": ".png"}  # an MPO is a camera's JPEG
_MAX_PICTURE_SIZE = (2560, 1440)  # the most that osu!'s ranking rules allow
_FIRST_PACKET = 28  # after the header of an Ogg's first page


def playable_suffix(song: Path) -> str | None:
    """The true suffix of a song that osu! plays as it is, which is an MP3 or a plain Ogg Vorbis; else None."""
    kind = audio_kind(song)
    if kind == VORBIS_KIND:
        with blaming(song), song.open("rb") as file:
            opening = file.read(64)
        is_plain = opening.startswith(b"OggS") and opening.startswith(b"\x01vorbis", _FIRST_PACKET)
        return kind.suffix if is_plain else None  # not behind an ID3 tag or a picture stream
    return MP3_KIND.suffix if kind == MP3_KIND else None


def write_vorbis(song: Audible, target: Path, progress: Callable[[float], object]) -> None:
    """Encode the very samples that the game plays. Vorbis adds no delay, so every note stays on its sound."""
    with soundfile.SoundFile(target, "w", SAMPLE_RATE, 2, format="OGG", compression_level=0.4) as ogg:
        for block in song.blocks():
            ogg.write(block.clip(-1, 1))
            progress(min(1.0, ogg.frames * 1000 / SAMPLE_RATE / song.length_ms))


def shown_picture(path: Path) -> tuple[bytes, str]:
    """A picture's bytes and suffix as a JPEG or PNG. One that already is either stays unchanged."""
    from PIL import Image, ImageOps  # here, so that the first screen doesn't wait for it

    warnings.filterwarnings("ignore", module="PIL")  # about damaged tags and large sizes
    with blaming(path):
        data = path.read_bytes()
    try:
        image = Image.open(io.BytesIO(data), formats=_PICTURE_FORMATS)
        if image.format in _SHOWN_SUFFIXES:
            return data, _SHOWN_SUFFIXES[image.format]
        ImageOps.exif_transpose(image, in_place=True)
        colored = image.convert("RGBA" if image.has_transparency_data else "RGB")
        colored.thumbnail(_MAX_PICTURE_SIZE)
    except (OSError, ValueError, SyntaxError, TypeError, struct.error, Image.DecompressionBombError) as error:
        raise Take0Error("the picture is damaged, too large or of an unknown kind", path) from error
    converted = io.BytesIO()
    if image.has_transparency_data:
        colored.save(converted, "PNG")
        return converted.getvalue(), ".png"
    colored.save(converted, "JPEG", quality=92)
    return converted.getvalue(), ".jpg"
