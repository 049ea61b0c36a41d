"""A chart with its song and cover, ready to play."""

import threading
from dataclasses import dataclass
from pathlib import Path

from take0.audio.keysounds.mix import Mix
from take0.audio.song import Audible, Song
from take0.chart import Chart
from take0.files.disk import MEGABYTE, read_bytes
from take0.files.errors import Take0Error, blaming
from take0.live.keysounds import open_mix
from take0.store.library.catalog import audio_key, names_of
from take0.store.library.locate import Locator
from take0.ui.render import art
from take0.ui.render.picture import Picture

_OPENING_MS = 5000  # its keysounds are decoded before play, and the rest in order during the lead-in
_MAX_PICTURE_BYTES = 64 * MEGABYTE


@dataclass(frozen=True, kw_only=True)
class Track:
    """With nothing to hear, `song_problem` says why. A cover that can't be read is replaced, with a `cover_problem`.

    A keysounded chart has a `mix`, which takes in the `song` if there is one. `mix_problem` says what it lacks.
    """

    chart: Chart
    path: Path
    title: str
    artist: str
    cover: Picture
    song: Song | None
    mix: Mix | None = None
    song_problem: Take0Error | None = None
    mix_problem: Take0Error | None = None
    cover_problem: Take0Error | None = None

    @property
    def audio_key(self) -> str:
        return audio_key(self.chart.info, self.path)

    @property
    def audible(self) -> Audible | None:
        return self.mix or self.song

    @property
    def length_ms(self) -> float:
        return max(self.chart.end_ms, self.audible.length_ms if self.audible else 0)


def load_track(
    chart: Chart, path: Path, cache: Path, song_path: Path | None = None, art_path: Path | None = None
) -> Track:
    """Never fails: what is missing or broken is noted in the track."""
    locator = Locator()
    song_path = song_path or locator.song(path, chart.info)
    title, artist = names_of(chart.info, path)
    song, song_problem = None, None
    try:
        if song_path is not None:
            song = Song.open(song_path, cache)
        elif chart.info.song_file or not chart.sounds:
            raise Take0Error(f"its song, {chart.info.song_file or 'song.mp3'}, is missing or empty", path)
    except Take0Error as error:
        song_problem = error
    mix, mix_problem = load_mix(chart, path, cache, song)
    if mix is None and song is None:
        song_problem, mix_problem = mix_problem or song_problem, None
    elif song_problem:
        song_problem, mix_problem = None, song_problem
    cover, cover_problem = load_cover(
        art_path or locator.art(path, chart.info), song_path, title, keep_wide=True
    )
    return Track(
        chart=chart,
        path=path,
        title=title,
        artist=artist,
        cover=cover,
        song=song,
        mix=mix,
        song_problem=song_problem,
        mix_problem=mix_problem,
        cover_problem=cover_problem,
    )


def load_mix(
    chart: Chart, path: Path, cache: Path, song: Song | None
) -> tuple[Mix | None, Take0Error | None]:
    """The chart's keysounds over its song, if any can be played; and what was wrong, if anything."""
    if not chart.sounds:
        return None, None
    try:
        mix = open_mix(chart, path, cache, song)
    except Take0Error as error:
        return None, error
    mix.bank.load(mix.between(0, _OPENING_MS))
    threading.Thread(target=mix.bank.load, args=(mix.voices,), daemon=True).start()
    return None if mix.bank.is_silent else mix, Take0Error(
        mix.bank.problem, path
    ) if mix.bank.problem else None


def load_cover(
    art_path: Path | None,
    song_path: Path | None,
    title: str,
    size_px: int = art.COVER_PX,
    keep_wide: bool = False,
) -> tuple[Picture, Take0Error | None]:
    """The picture file, else the song's own, else a stand-in; and what was wrong, if anything."""
    try:
        if art_path:
            with blaming(art_path):
                return art.decode_cover(read_bytes(art_path, _MAX_PICTURE_BYTES), size_px, keep_wide), None
        from take0.store.library.tags import read_tags  # the game's start shouldn't wait for mutagen

        if song_path and (data := read_tags(song_path).cover):
            with blaming(song_path):
                return art.decode_cover(data, size_px, keep_wide), None
    except Take0Error as error:
        return art.stand_in_cover(title, size_px), error
    return art.stand_in_cover(title, size_px), None
