"""A song file's tempo: the one that it states, and the one that is heard in it."""

from collections.abc import Callable
from pathlib import Path

from take0.analysis.draft.notes import DraftListener
from take0.analysis.tempo.finder import TempoEstimate, TempoListener
from take0.audio.song import SAMPLE_RATE, Song
from take0.chart.model import MAX_HOURS, MAX_TIME_MS
from take0.editing.tempo_text import stated_bpm, typed_bpm
from take0.files.errors import Take0Error
from take0.files.text import clean_line
from take0.store.library.tags import Tags, read_tags

Progress = Callable[[float], object]


def stated_tempo(song_path: Path, tags: Tags) -> tuple[float | None, str]:
    """The BPM, and whether the "tag", the "title" or the "file name" states it."""
    stated = {
        "tag": typed_bpm(tags.bpm),
        "title": stated_bpm(tags.title),
        "file name": stated_bpm(clean_line(song_path.stem)),
    }
    return next(((bpm, source) for source, bpm in stated.items() if bpm), (None, ""))


def listen(song: Song, progress: Progress, *listeners: DraftListener | TempoListener) -> None:
    """Decode the song once, and feed it to all the listeners."""
    if song.length_ms > MAX_TIME_MS:
        raise Take0Error(f"the song is longer than the limit of {MAX_HOURS} hours", song.path)
    frames = 0
    for block in song.blocks():
        for listener in listeners:
            listener.feed(block)
        frames += len(block)
        progress(min(1.0, frames * 1000 / SAMPLE_RATE / song.length_ms))


def heard_tempo(song: Song, progress: Progress) -> TempoEstimate:
    """Find the song's tempo by listening. A tempo in its tags or name is a hint."""
    listener = TempoListener()
    listen(song, progress, listener)
    hint_bpm, _ = stated_tempo(song.path, read_tags(song.path))
    return listener.estimate(hint_bpm)
