"""Formats that libsndfile can't read, such as M4A, by way of pydub's ffmpeg."""

import hashlib
import os
import shutil
import subprocess
import warnings
from contextlib import suppress
from pathlib import Path

from take0.files.disk import replacing
from take0.files.errors import Take0Error

_KEPT_FILES = 12
_TIMEOUT_S = 600
# Containers only: a playlist posing as a song would make ffmpeg open other files or addresses.
_CONTAINERS = "mov,aac,asf,matroska,ogg,wav,w64,aiff,flac,mp3,ape,wv,tta,ac3,amr,avi,flv,caf,mpc,mpc8"


def transcoded(path: Path, cache: Path) -> Path:
    """A FLAC copy of `path` in `cache`. File to file, because an AudioSegment holds a whole song in memory."""
    status = path.stat()
    identity = os.fsencode(path.absolute()) + f"|{status.st_size}|{status.st_mtime_ns}".encode()
    copy = cache / "decoded" / f"{hashlib.sha256(identity).hexdigest()[:24]}.flac"
    if copy.is_file():
        return copy
    with warnings.catch_warnings(action="ignore"):  # pydub warns on import where ffmpeg is missing
        from pydub import AudioSegment
    converter = shutil.which(str(AudioSegment.converter))
    if converter is None:
        raise Take0Error(
            "the file is damaged, or isn't MP3, Ogg, Opus, FLAC or WAV; other formats need ffmpeg, "
            "which isn't installed",
            path,
        )
    with replacing(copy) as scratch:
        command = [converter, "-nostdin", "-v", "error", "-protocol_whitelist", "file"]
        command += ["-format_whitelist", _CONTAINERS, "-i", f"file:{path.absolute()}", "-vn", "-ac", "2"]
        command += ["-sample_fmt", "s16", "-compression_level", "0", "-f", "flac", f"file:{scratch}"]
        try:
            subprocess.run(command, capture_output=True, check=True, timeout=_TIMEOUT_S)
        except subprocess.SubprocessError as error:
            raise Take0Error("the file is damaged or isn't audio", path) from error
    with suppress(OSError):
        for old in sorted(copy.parent.glob("*.flac"), key=os.path.getmtime)[:-_KEPT_FILES]:
            old.unlink()
    return copy
