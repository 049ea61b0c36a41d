"""What an audio file is, going by its bytes and never by its name."""

import io
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import mutagen
from mutagen.aac import AAC
from mutagen.aiff import AIFF
from mutagen.asf import ASF
from mutagen.flac import FLAC
from mutagen.mp3 import MP3
from mutagen.mp4 import MP4
from mutagen.oggflac import OggFLAC
from mutagen.oggopus import OggOpus
from mutagen.oggspeex import OggSpeex
from mutagen.oggvorbis import OggVorbis
from mutagen.wave import WAVE

from take0.files.disk import file_size
from take0.files.errors import blaming
from take0.files.mp3 import ID3_HEADER_BYTES, id3_size
from take0.files.spliced import Spliced


class AudioKind(NamedTuple):
    container: str
    codec: str
    suffix: str  # the usual one for such a file


MP3_KIND = AudioKind("mpeg", "mp3", ".mp3")
VORBIS_KIND = AudioKind("ogg", "vorbis", ".ogg")

_KINDS = {
    MP3: MP3_KIND,
    OggVorbis: VORBIS_KIND,
    OggOpus: AudioKind("ogg", "opus", ".opus"),
    OggFLAC: AudioKind("ogg", "flac", ".oga"),
    OggSpeex: AudioKind("ogg", "speex", ".oga"),
    FLAC: AudioKind("flac", "flac", ".flac"),
    WAVE: AudioKind("wav", "pcm", ".wav"),
    AIFF: AudioKind("aiff", "pcm", ".aiff"),
    MP4: AudioKind("mp4", "aac", ".m4a"),
    AAC: AudioKind("adts", "aac", ".aac"),
    ASF: AudioKind("asf", "wma", ".wma"),
}
_WITH_MAGIC = [reader for reader in _KINDS if reader not in (MP3, AAC)]
_WAV_CODECS = {1: "pcm", 3: "pcm", 0xFFFE: "pcm", 0x55: "mp3"}


def audio_kind(source: Path | bytes) -> AudioKind | None:
    """The kind of a file, or of its bytes; None if it is no audio that we know. An MP3's first part is enough."""
    if isinstance(source, bytes):
        return _kind_of(parsed_audio(io.BytesIO(source)))
    file_size(source)
    with blaming(source), source.open("rb") as file:
        return _kind_of(parsed_audio(file))


def parsed_audio(file: BinaryIO) -> Any:
    """mutagen's reading of a file, or None. mutagen isn't shown the name, which it would trust over the bytes."""
    size = file.seek(0, io.SEEK_END)
    body = _without_id3(file)
    with suppress(Exception):  # mutagen raises many kinds on damaged files
        if (audio := mutagen.File(body, options=_WITH_MAGIC)) is not None:
            return audio
    # These show no magic in the first bytes: bare frames, and Ogg sound that follows other streams.
    body.seek(0)
    for reader in (OggVorbis, OggOpus) if body.read(4) == b"OggS" else (MP3, AAC):
        with suppress(Exception):
            audio = reader(Spliced(file, [range(size)]) if reader is MP3 else _without_id3(file))
            if not getattr(audio.info, "sketchy", False):
                return audio
    return None


def _without_id3(file: BinaryIO) -> Spliced:
    start = file.seek(0)
    while size := id3_size(file.read(ID3_HEADER_BYTES)):
        start = file.seek(start + size)
    return Spliced(file, [range(start, file.seek(0, io.SEEK_END))])


def _kind_of(audio: Any) -> AudioKind | None:
    if audio is None:
        return None
    kind = _KINDS[type(audio)]
    if isinstance(audio, MP3):
        return kind._replace(codec=f"mp{audio.info.layer}")
    if isinstance(audio, WAVE):
        return kind._replace(codec=_WAV_CODECS.get(audio.info.audio_format, "other"))
    if isinstance(audio, MP4) and not audio.info.codec.startswith("mp4a"):
        return kind._replace(codec=audio.info.codec.lower())
    return kind
