"""Formats that libsndfile can't read, such as M4A, by way of pydub's ffmpeg."""

import hashlib
import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import msgspec
import soundfile

from take0.audio.damage import Loss
from take0.audio.ffmpeg import find_ffmpeg
from take0.files.disk import replacing, write_atomically
from take0.files.errors import Take0Error

_KEPT_FILES = 12
_TIMEOUT_S = 600
_RECIPE = 2  # raise it when the copies come out differently, so that older ones aren't used
_PROBE_BYTES = 1 << 20
_LENGTH_SLACK_MS = 250  # a stated length may count the codec's delay and padding
# Containers only: a playlist posing as a song would make ffmpeg open other files or addresses.
_CONTAINERS = "mov,aac,asf,matroska,ogg,wav,w64,aiff,flac,mp3,ape,wv,tta,ac3,amr,avi,flv,caf,mpc,mpc8"
_NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # else Windows opens one in front of the game
_FULL_LEVEL = ("-rematrix_maxval", "10")  # else ffmpeg turns surround sound down by 7.7 dB
_FILLING_HOLES = ("-af", "aresample=async=1:min_hard_comp=0.01:first_pts=0")


class _Unreadable(Exception):
    """ffmpeg could make nothing of the song."""


def transcoded(path: Path, cache: Path) -> tuple[Path, tuple[Loss, ...]]:
    """A FLAC copy of `path` in `cache`, and what it lacks. File to file, so that no song is in memory whole."""
    status = path.stat()
    identity = os.fsencode(path.absolute()) + f"|{status.st_size}|{status.st_mtime_ns}|{_RECIPE}".encode()
    copy = cache / "decoded" / f"{hashlib.sha256(identity).hexdigest()[:24]}.flac"
    report = copy.with_suffix(".json")
    with suppress(OSError, msgspec.DecodeError):
        if copy.is_file():
            return copy, msgspec.json.decode(report.read_bytes(), type=tuple[Loss, ...])
    converter = find_ffmpeg()
    try:
        with replacing(copy) as scratch:
            losses = _convert(converter, path, scratch)
        write_atomically(report, msgspec.json.encode(losses))
    except _Unreadable as error:
        raise Take0Error("the file is damaged or isn't audio", path) from error
    except Take0Error as error:
        raise Take0Error(
            f"it must be converted first, but the cache folder {cache} {error.cause}", path
        ) from error
    with suppress(OSError):
        for old in sorted(copy.parent.glob("*.flac"), key=os.path.getmtime)[:-_KEPT_FILES]:
            old.unlink()
            old.with_suffix(".json").unlink(missing_ok=True)
    return copy, losses


def _convert(converter: str, path: Path, target: Path) -> tuple[Loss, ...]:
    """Write the copy. ffmpeg leaves out what it can't decode, so a damaged song is done again with that filled in."""
    if _runs_cleanly(converter, path, target):
        return ()
    decoded_ms = _length_ms(target)
    _runs_cleanly(converter, path, target, *_FILLING_HOLES)
    filled_ms = _length_ms(target)
    losses = []
    container, stated_ms = _described(converter, path)
    if (holes_ms := filled_ms - decoded_ms) > 0 and container == "mov":  # its index has every packet's time
        losses.append(Loss(length_ms=holes_ms))
    elif holes_ms > _LENGTH_SLACK_MS:
        losses.append(Loss(length_ms=holes_ms, keeps_time=False))
    if (cut_ms := stated_ms - filled_ms) > _LENGTH_SLACK_MS:
        losses.append(Loss(length_ms=cut_ms, is_end=True))
    return tuple(losses) or (Loss(keeps_time=False),)


def _runs_cleanly(converter: str, path: Path, target: Path, *options: str) -> bool:
    """Run ffmpeg. False if it met damage on the way."""
    output = ["-ac", "2", *_FULL_LEVEL, "-sample_fmt", "s16", "-compression_level", "0"]
    output += ["-max_error_rate", "1", "-f", "flac", f"file:{target}"]
    result = _run(converter, path, "error", "-vn", *options, *output)
    if result.returncode or result.stderr:
        _check_disk(target)
    if result.returncode:
        raise _Unreadable
    return not result.stderr


def _run(converter: str, path: Path, log_level: str, *output: str) -> subprocess.CompletedProcess[bytes]:
    command = [converter, "-nostdin", "-y", "-v", log_level, "-protocol_whitelist", "file"]
    command += ["-format_whitelist", _CONTAINERS, "-i", f"file:{path.absolute()}", *output]
    try:
        return subprocess.run(
            command, capture_output=True, check=False, timeout=_TIMEOUT_S, creationflags=_NO_CONSOLE
        )
    except subprocess.SubprocessError as error:
        raise _Unreadable from error


def _check_disk(target: Path) -> None:
    """Raise the system's own error if `target` can't grow. ffmpeg fails alike for a bad song and a bad disk."""
    with target.open("ab") as file:
        size = file.tell()
        file.write(bytes(_PROBE_BYTES))
        file.truncate(size)


def _length_ms(copy: Path) -> float:
    try:
        with copy.open("rb") as file:
            return float(soundfile.info(file).duration * 1000)
    except soundfile.SoundFileError as error:
        raise _Unreadable from error


def _described(converter: str, path: Path) -> tuple[str, float]:
    """ffmpeg's name for the song's container, and the length that the file states, or 0."""
    log = _run(converter, path, "info").stderr.decode(errors="replace")
    container = re.search(r"^Input #0, (\w+)", log, re.MULTILINE)
    duration = re.search(r"^  Duration: (\d+):(\d+):([\d.]+)", log, re.MULTILINE)
    stated_s = 0.0
    if duration and "Estimating duration from bitrate" not in log:
        stated_s = int(duration[1]) * 3600 + int(duration[2]) * 60 + float(duration[3])
    return container[1] if container else "", stated_s * 1000
