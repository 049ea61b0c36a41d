"""From a chosen chart to its results: loading, the offer of a silent clock, retries, the record."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from take0.audio.song import Song
from take0.chart import load
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.play.game import GameScreen
from take0.play.results import ResultsScreen
from take0.play.run import Run
from take0.rules import Replay, autoplay
from take0.shell.context import Context
from take0.shell.picker import Picker
from take0.shell.track import Track, load_track
from take0.store.catalog import audio_key
from take0.store.locate import AUDIO_SUFFIXES, Locator
from take0.store.scores import StoredRun
from take0.ui import theme
from take0.ui.dialog import Choice, Dialog
from take0.ui.jobs import Job, run_job
from take0.ui.theme import Color


@dataclass(frozen=True, kw_only=True)
class Request:
    """`report` gets each finished run. With `quits`, the program ends with the first."""

    path: Path = Path()
    song: Path | None = None
    art: Path | None = None
    auto: bool = False
    replay: Replay | None = None
    report: Callable[[Run], object] = lambda run: None
    quits: bool = False


def launch(context: Context, request: Request) -> None:
    picked = context.scores.marks("song_file")

    def prepare(_: object) -> tuple[Track, Replay | None]:
        chart, path = load(request.path), request.path
        song = request.song or Locator().song(path, chart.info) or picked.get(audio_key(chart.info, path))
        track = load_track(chart, path, context.paths.cache, Path(song) if song else None, request.art)
        return track, autoplay(chart) if request.auto else request.replay

    run_job(context.app, "Loading", prepare, lambda ready: _Launch(context, request, *ready).offer())


def pick_song_file(context: Context, key: str, then: Callable[[], object]) -> None:
    """Ask for the real file of a missing song, and remember it under `key`."""

    def remember(song: Song) -> None:
        context.scores.mark("song_file", key, str(song.path.absolute()))
        then()

    def check(path: Path) -> None:
        run_job(context.app, "Opening the song", lambda _: Song.open(path, context.paths.cache), remember)

    context.app.push(Picker(context.app, "Pick the song file", check, AUDIO_SUFFIXES))


class _Launch:
    def __init__(self, context: Context, request: Request, track: Track, script: Replay | None) -> None:
        self.context = context
        self.app = context.app
        self.request = request
        self.track = track
        self.script = script
        self._notes: list[tuple[str, Color]] = []

    def offer(self) -> None:
        context, track, output = self.context, self.track, self.context.output
        choices = [Choice("Play on a silent clock", self.start), Choice("Back", key="escape")]
        if track.song_problem:
            title, reason = "No song", track.song_problem.brief
            if self.request.song is None and Locator().song(track.path, track.chart.info) is None:
                pick = partial(
                    pick_song_file, context, track.audio_key, partial(launch, context, self.request)
                )
                choices.insert(1, Choice("Pick the song file", pick))
        elif not output.working:
            title, reason = (
                "No sound",
                f"The sound device can't be used: {output.problem or 'it has stalled'}.",
            )
            output.recover()
        else:
            self.start()
            return
        if self.script is None:
            self.app.push(Dialog(self.app, title, reason, choices, theme.ORANGE))
        else:  # nobody may be there to answer
            context.warn(f"{reason} Playing on a silent clock.")
            self.start()

    def start(self) -> None:
        if self.track.cover_problem:
            self.context.warn(self.track.cover_problem.brief)
        if self.track.chart.modified:
            self.context.warn("This chart's notes were changed after it was sealed, so it sets no record.")
        Job(lambda _: self._check_song_hash())
        self.app.push(self._game())

    def _check_song_hash(self) -> None:
        song, expected = self.track.song, self.track.chart.info.song_hash.lower()
        if song and expected and md5_of(song.path) != expected:
            cause = "this isn't the file that the chart was made for, so the notes may be out of sync"
            self.context.warn(Take0Error(cause, song.path).brief)

    def _game(self) -> GameScreen:
        run = Run(self.track.chart, self.script)
        game = GameScreen(self.context, self.track, run, self._finish, self._retry, not self.request.quits)
        game.on_over = self._store
        return game

    def _retry(self) -> None:
        self.app.replace(self._game())

    def _store(self, run: Run) -> None:
        """At the last judgment, so that leaving during the outro loses nothing."""
        self._notes = self._record(run)
        self.request.report(run)

    def _record(self, run: Run) -> list[tuple[str, Color]]:
        """Store the run. Returns what the results should say about it."""
        if self.script is not None and not self.request.auto:
            return [("REPLAY", theme.MUTED)]
        result, scores = run.judge.result(), self.context.scores
        unranked = "autoplay" if self.request.auto else "modified chart" if self.track.chart.modified else ""
        stored = StoredRun(result=result, unranked=unranked, pauses=run.pauses)
        scores.forget()
        previous = scores.best(result.chart_hash)
        notes = [] if scores.add(stored, run.replay()) else [("NOT SAVED YET", theme.ORANGE)]
        if unranked:
            return [(f"{unranked.upper()}: NO RECORD", theme.MUTED), *notes]
        if previous is None:
            return [("FIRST CLEAR: NEW RECORD", theme.GOLD), *notes] if stored.ranked else notes
        gap = result.score - previous.run.result.score
        if stored.ranked and gap > 0:
            return [(f"NEW RECORD  {gap:+,}", theme.GOLD), *notes]
        return [(f"BEST {previous.run.result.score:,}  ({gap:+,})", theme.MUTED), *notes]

    def _finish(self, run: Run) -> None:
        if self.request.quits:
            self.app.quit()
        else:
            results = ResultsScreen(self.context, self.track, run, self._retry)
            results.notes = self._notes
            self.app.replace(results)
