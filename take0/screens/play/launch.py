"""From a way of playing to its screen: loading the chart and song, and the offer to play without sound."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from take0.audio.output import Output
from take0.audio.song import Song
from take0.chart import load
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.files.names import AUDIO_SUFFIXES
from take0.live.track import Track, load_track
from take0.screens.navigator import Navigator
from take0.store.library.catalog import audio_key
from take0.store.library.locate import Locator
from take0.store.profile.table import Table
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import Job, run_job
from take0.ui.widgets.picker import Picker
from take0.ways.way import Way


@dataclass
class Launcher:
    """Loads and starts a way of playing. `song_files` has the songs picked for charts without one."""

    app: App
    output: Output
    song_files: Table[Path]
    cache: Path
    go: Navigator

    def play(self, way: Way) -> None:
        self.load(way, self._offer)

    def load(self, way: Way, then: Callable[[Way, Track], object]) -> None:
        def prepare(_: object) -> tuple[Way, Track]:
            chart = load(way.path)
            song = way.song or Locator().song(way.path, chart.info)
            song = song or self.song_files.get(audio_key(chart.info, way.path))
            return way.prepared(chart), load_track(chart, way.path, self.cache, song, way.art)

        run_job(self.app, "Loading", prepare, lambda ready: then(*ready))

    def pick_song_file(self, key: str, then: Callable[[], object]) -> None:
        """Ask for the real file of a missing song, and remember it under `key`."""

        def remember(song: Song) -> None:
            self.song_files[key] = song.path.absolute()
            then()

        def check(path: Path) -> None:
            run_job(self.app, "Opening the song", lambda _: Song.open(path, self.cache), remember)

        self.app.push(Picker(self.app, "Pick the song file", check, AUDIO_SUFFIXES))

    def _offer(self, way: Way, track: Track) -> None:
        """Start at once, or first say why there will be no sound."""
        start = partial(self._start, way, track)
        choices = [Choice("Play without sound", start), Choice("Back", action=Menu.BACK)]
        if track.song_problem:
            title, reason = "No song", track.song_problem.brief
            if way.song is None and Locator().song(track.path, track.chart.info) is None:
                pick = partial(self.pick_song_file, track.audio_key, partial(self.play, way))
                choices.insert(1, Choice("Pick the song file", pick))
        elif not self.output.working:
            title = "No sound"
            reason = f"The sound device can't be used: {self.output.problem or 'it has stalled'}."
            self.output.recover()
        else:
            start()
            return
        if way.script is None:
            self.app.push(Dialog(self.app, title, reason, choices, theme.ORANGE))
        else:  # nobody may be there to answer
            self.app.warn(f"{reason} Playing without sound.")
            start()

    def _start(self, way: Way, track: Track) -> None:
        for problem in filter(None, (track.cover_problem, track.mix_problem)):
            self.app.warn(problem.brief)
        if track.chart.modified:
            self.app.warn("This chart's notes were changed after it was sealed, so it sets no record.")
        Job(lambda _: self._check_song(track))
        self.app.push(self.go.game_screen(way, track))

    def _check_song(self, track: Track) -> None:
        song, expected = track.song, track.chart.info.song_hash.lower()
        if song and song.damage:
            self.app.warn(song.damage.brief)
        if song and expected and md5_of(song.path) != expected:
            cause = "this isn't the file that the chart was made for, so the notes may be out of sync"
            self.app.warn(Take0Error(cause, song.path).brief)
