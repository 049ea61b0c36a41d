"""Makes a song into a record that the crypt can play: opens it, and finds its beats."""

import hashlib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from math import log2
from pathlib import Path
from typing import NamedTuple

from take0.audio.song import Song
from take0.chart import load
from take0.chart.entries import ChartEntry
from take0.chart.grid import Grid
from take0.charting.osu_media import write_vorbis
from take0.charting.song_tempo import Progress, cached_tempo, stated_tempo
from take0.charting.tempo_map import recounted, shifted
from take0.crypt.soundtrack import FIRST_BEAT_MS
from take0.files.disk import md5_of, replacing
from take0.files.errors import Take0Error
from take0.live.keysounds import open_mix
from take0.screens.crypt.crate import house_record
from take0.screens.crypt.record import Record
from take0.screens.crypt.shelf.sleeves import Side, charts_near, is_same_file
from take0.store.library.tags import read_tags
from take0.store.profile import Profile

RECORDS_IN_A_RUN = 16  # of a playlist, since each may have to be listened to first
_SHORTEST_MS = 4000  # a bar at the slowest tempo fits
_SAME_TEMPO_OCTAVES = 0.015  # about 1%, as a stated BPM is often rounded


class Pressing(NamedTuple):
    """An open song. `source` says where its `grid` came from or, if it has none, why not."""

    title: str
    song: Song
    key: str
    grid: Grid | None
    source: str

    def record(self) -> Record:
        if self.grid is None:
            raise Take0Error(f"its tempo isn't known ({self.source}); tap it on the shelf", self.song.path)
        first = self.grid.tempos[0]
        bar_ms = first.time_ms - first.beat * first.beat_ms
        changing = self.grid if len(self.grid.tempos) > 1 else None
        bpm = self.grid.main_bpm(self.song.length_ms)
        return Record(self.title, self.song.path, bpm, bar_ms, self.key, changing)


@dataclass(frozen=True)
class Press:
    """All but `remember` is slow, and is meant for a `Job`."""

    profile: Profile
    cache: Path

    def pressed(self, side: Side, progress: Progress) -> Pressing:
        song = self._open(side, progress)
        if side.fixed_bpm:
            grid = Grid.steady(side.fixed_bpm, FIRST_BEAT_MS)
            return Pressing(side.title, song, "", grid, "The soundtrack keeps its own tempo")
        key = md5_of(song.path)
        if own := self.profile.crypt_tempos.get(key):
            return Pressing(side.title, song, key, own, "As you set it")
        return Pressing(side.title, song, key, *self._found(side, song, key, progress))

    def house_tune(self) -> Pressing:
        house = house_record()
        grid = Grid.steady(house.bpm, house.first_beat_ms)
        return Pressing(house.title, Song.open(house.path, self.cache), "", grid, "")

    def records(self, sides: Sequence[Side], progress: Progress) -> tuple[tuple[Record, ...], list[str]]:
        """A run's records, with the house tune for each that won't play; and a sentence about each of those."""
        sides = sides[:RECORDS_IN_A_RUN]
        records, problems = [], []
        for done, side in enumerate(sides):

            def report(share: float, done: int = done) -> None:
                progress((done + share) / len(sides))

            try:
                report(0)
                records.append(self.pressed(side, report).record())
            except Take0Error as error:
                records.append(house_record())
                problems.append(f"{side.title} won't play: {error.cause}. The house tune takes over.")
        return tuple(records), problems

    def remember(self, record: Record) -> None:
        if record.key:
            self.profile.crypt_tempos[record.key] = record.grid or Grid.steady(
                record.bpm, record.first_beat_ms
            )

    def _open(self, side: Side, progress: Progress) -> Song:
        chart = side.chart
        path = side.path or (self.profile.song_files.get(chart.audio_key) if chart else None)
        if chart and chart.keysounded:
            path = self._mixed(chart, progress)
        if path is None:
            raise Take0Error("its song file is missing" if chart else "it isn't a file", side.title)
        song = Song.open(path, self.cache)
        if song.length_ms < _SHORTEST_MS:
            raise Take0Error(f"it is shorter than {_SHORTEST_MS // 1000} seconds", path)
        return song

    def _mixed(self, entry: ChartEntry, progress: Progress) -> Path:
        """A keysounded chart as one song file, kept in the cache."""
        identity = hashlib.sha256(entry.origin + md5_of(entry.path).encode()).hexdigest()[:32]
        path = self.cache / "mixes" / f"{identity}.ogg"
        if not os.path.isfile(path):
            backing = Song.open(entry.song_path, self.cache) if entry.song_path else None
            mix = open_mix(load(entry.path), entry.path, self.cache, backing)
            if not mix.length_ms:
                raise Take0Error(mix.bank.problem or "it has no sound", entry.path)
            with replacing(path) as scratch:
                write_vorbis(mix, scratch, progress)
        return path

    def _found(self, side: Side, song: Song, key: str, progress: Progress) -> tuple[Grid | None, str]:
        if chart := side.chart or _chart_of(song.path):
            offset_ms = self.profile.song_offsets.get(chart.audio_key, 0)
            return shifted(load(chart.path).grid, offset_ms), "From its chart"
        if charted := self.profile.tempos.get(key):
            return charted, "As you set it for a chart"
        stated_bpm, stated_in = stated_tempo(song.path, read_tags(song.path))
        heard = cached_tempo(song, self.cache, progress)
        if not stated_bpm:
            return (None, heard.problem) if heard.problem else (heard.grid, "Found by listening")
        if heard.bpm and _is_same_pulse(heard.bpm, stated_bpm):
            return recounted(heard.grid, 2 ** round(log2(stated_bpm / heard.bpm))), f"From its {stated_in}"
        return Grid.steady(stated_bpm, heard.downbeat_ms), f"From its {stated_in}. Tap if the beat is off"


def _chart_of(song_path: Path) -> ChartEntry | None:
    return next((chart for chart in charts_near(song_path) if is_same_file(chart.song_path, song_path)), None)


def _is_same_pulse(bpm: float, other_bpm: float) -> bool:
    """Whether they are alike, or one is half or double the other."""
    octaves = log2(bpm / other_bpm)
    return abs(octaves - round(octaves)) < _SAME_TEMPO_OCTAVES
