"""Writes tagged Ogg Vorbis and MP3 files whose bytes depend on the audio alone."""

import zlib
from pathlib import Path

import soundfile
from mutagen.easyid3 import EasyID3
from mutagen.ogg import OggPage
from mutagen.oggvorbis import OggVorbis

from .dsp import RATE, Signal
from .score import Score

ARTIST = "Take 0"
BLOCK_FRAMES = 4096  # libsndfile's Vorbis encoder overflows the stack on large writes
ENCODER_OPTIONS = {
    "ogg": {"subtype": "VORBIS", "compression_level": 0.55},
    # The variable bitrate comes with the Xing/LAME header that gapless decoding needs.
    "mp3": {"subtype": "MPEG_LAYER_III", "compression_level": 0.4, "bitrate_mode": "VARIABLE"},
}


def _set_ogg_serial(path: Path, serial: int) -> None:
    """libsndfile picks the stream's serial number at random, which would change the song's hash."""
    pages = []
    with path.open("rb") as file:
        while file.peek(1):
            page = OggPage(file)
            page.serial = serial
            pages.append(page.write())
    path.write_bytes(b"".join(pages))


def write_song(score: Score, audio: Signal, path: Path, compression: float | None = None) -> None:
    options = ENCODER_OPTIONS[score.audio_format] | (
        {"compression_level": compression} if compression else {}
    )
    with soundfile.SoundFile(path, "w", RATE, 2, **options) as file:
        for start in range(0, audio.shape[1], BLOCK_FRAMES):
            file.write(audio[:, start : start + BLOCK_FRAMES].T)
    if score.audio_format == "ogg":
        _set_ogg_serial(path, zlib.crc32(score.slug.encode()))
        tags = OggVorbis(path)
    else:
        tags = EasyID3()
    tags.update({"title": score.title, "artist": ARTIST, "bpm": str(score.bpm), "genre": score.genre})
    tags.save(path)
