"""A song file's tempo: the one that it states, and the one that is heard in it."""

import hashlib
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

import msgspec

from take0.analysis.draft.notes import DraftListener
from take0.analysis.tempo.finder import TempoEstimate, TempoListener
from take0.audio.loop import excerpt
from take0.audio.song import SAMPLE_RATE, Audible, Samples, Song, frames_in
from take0.chart.model import MAX_HOURS, MAX_TIME_MS
from take0.charting.tempo_map import shifted
from take0.editing.tempo_text import stated_bpm, typed_bpm
from take0.files.disk import read_bytes, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.files.text import clean_line
from take0.store.library.tags import Tags, read_tags

Progress = Callable[[float], object]

_BATCH_BLOCKS = 32
_CACHE_VERSION = 8  # raise it when the analysis changes
_MAX_CACHE_BYTES = 4_000_000


def stated_tempo(song_path: Path, tags: Tags) -> tuple[float | None, str]:
    """The BPM, and whether the "tag", the "title" or the "file name" states it."""
    stated = {
        "tag": typed_bpm(tags.bpm),
        "title": stated_bpm(tags.title),
        "file name": stated_bpm(clean_line(song_path.stem)),
    }
    return next(((bpm, source) for source, bpm in stated.items() if bpm), (None, ""))


def listen(song: Song, progress: Progress, *listeners: DraftListener | TempoListener) -> None:
    """Decode the song once, and feed it to all the listeners. They work side by side while more is decoded."""
    if song.length_ms > MAX_TIME_MS:
        raise Take0Error(f"the song is longer than the limit of {MAX_HOURS} hours", song.path)
    frames = 0
    with ThreadPoolExecutor(len(listeners)) as pool:
        feeding: list[Future[None]] = []
        blocks = song.blocks()
        while batch := list(islice(blocks, _BATCH_BLOCKS)):
            _finish(feeding)  # a listener takes its blocks in order
            feeding = [pool.submit(_feed, listener, batch) for listener in listeners]
            frames += sum(map(len, batch))
            progress(min(1.0, frames * 1000 / SAMPLE_RATE / song.length_ms))
        _finish(feeding)


def _feed(listener: DraftListener | TempoListener, blocks: list[Samples]) -> None:
    for block in blocks:
        listener.feed(block)


def _finish(tasks: list[Future[None]]) -> None:
    for task in tasks:
        task.result()


def heard_tempo(song: Song, progress: Progress) -> TempoEstimate:
    """Find the song's tempo by listening. A tempo in its tags or name is a hint."""
    listener = TempoListener()
    listen(song, progress, listener)
    hint_bpm, _ = stated_tempo(song.path, read_tags(song.path))
    return listener.estimate(hint_bpm)


def cached_tempo(song: Song, cache: Path, progress: Progress) -> TempoEstimate:
    """`heard_tempo`, which listens only once to a file that stays the same."""
    with blaming(song.path):
        status = song.path.stat()
    identity = os.fsencode(f"{song.path.absolute()}|{status.st_size}|{status.st_mtime_ns}")
    path = cache / "tempo" / f"{hashlib.sha256(identity).hexdigest()[:32]}-{_CACHE_VERSION}.json"
    if estimate := _cached(path):
        return estimate
    estimate = heard_tempo(song, progress)
    with suppress(Take0Error):  # without a cache the song is only heard again
        write_atomically(path, msgspec.json.encode(estimate))
    return estimate


def _cached(path: Path) -> TempoEstimate | None:
    """Read a stored estimate. None if the file is missing or damaged."""
    with suppress(Take0Error, ValueError, ArithmeticError):
        return msgspec.json.decode(read_bytes(path, _MAX_CACHE_BYTES), type=TempoEstimate)
    return None


def heard_between(song: Audible, from_ms: float, to_ms: float, progress: Progress) -> TempoEstimate:
    """Find the tempo of one stretch of a song. Its tempo maps, and only they, are in the song's own time."""
    listener = TempoListener()
    frames, heard = frames_in(to_ms - from_ms), 0
    for block in excerpt(song, from_ms, frames):
        listener.feed(block)
        heard += len(block)
        progress(heard / frames)
    estimate = listener.estimate()
    others = {each: replace(each, grid=shifted(each.grid, from_ms)) for each in estimate.alternatives}
    return replace(
        estimate,
        grid=shifted(estimate.grid, from_ms),
        alternatives=tuple(others.values()),
        rival=others[estimate.rival] if estimate.rival else None,
        problem=estimate.problem.replace("the song", "this part"),
    )
