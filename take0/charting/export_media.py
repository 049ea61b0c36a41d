"""A chart's song and picture in an export for another game."""

import tempfile
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path

from take0.audio.song import Audible, Song
from take0.chart import Chart
from take0.charting import osu_media
from take0.charting.export_files import Members
from take0.files.errors import Take0Error
from take0.live.keysounds import open_mix
from take0.store.library.locate import song_folder


def music_of(chart: Chart, path: Path, song: Path | None) -> Hashable:
    """What is heard during a chart. It is equal for charts that can share one song file."""
    if not (sounds := chart.sounds):
        return song
    cues = sorted((cue.time_ms, sounds.clips[cue.clip], cue.volume) for cue in sounds.cues)
    return (song_folder(path), song, sounds.cuts, *cues)  # a song's charts often differ only in lanes


@dataclass
class Media:
    """Adds each song and picture only once to a folder, in a format that osu!, Quaver and StepMania all open."""

    _members: Members
    _cache: Path
    _progress: Callable[[float], object]
    _warnings: list[str]
    _folder: str = ""
    _names: dict[Hashable, str] = field(default_factory=lambda: {None: ""})

    def add(self, chart: Chart, path: Path, song: Path | None, art: Path | None) -> Chart:
        """Add a chart's media, and return the chart with their new names."""
        music = music_of(chart, path, song)
        if music not in self._names:
            self._names[music] = (
                self._add_song(song) if song and not chart.sounds else self._add_mix(chart, path, song)
            )
        if art and art not in self._names:
            self._names[art] = self._add_picture(art)
        return replace(
            chart, info=replace(chart.info, song_file=self._names[music], art_file=self._names[art])
        )

    def _add_song(self, path: Path) -> str:
        if suffix := osu_media.playable_suffix(path):
            return self._members.add_file(f"song{suffix}", path, self._folder)
        song = Song.open(path, self._cache)
        if song.damage:
            self._warnings.append(song.damage.brief)
        return self._add_encoded(song)

    def _add_mix(self, chart: Chart, path: Path, song: Path | None) -> str:
        """Add the keysounds as one song, since the other games can neither slice a sound nor cut it short."""
        mix = open_mix(chart, path, self._cache, Song.open(song, self._cache) if song else None)
        name = self._add_encoded(mix) if mix.length_ms > 0 else ""
        if mix.bank.problem:
            self._warnings.append(f"{path.name}: {mix.bank.problem}.")
        return name

    def _add_encoded(self, song: Audible) -> str:
        with tempfile.TemporaryDirectory() as scratch:
            ogg = Path(scratch, "song.ogg")
            osu_media.write_vorbis(song, ogg, self._progress)
            return self._members.add_file(ogg.name, ogg, self._folder)

    def _add_picture(self, path: Path) -> str:
        try:
            data, suffix = osu_media.shown_picture(path)
        except Take0Error as error:
            self._warnings.append(f"{path.name}: {error.cause}, so it is left out.")
            return ""
        return self._members.add_data(f"albumart{suffix}", data, self._folder)
