"""From a chosen chart to its results: loading, the offer of a silent clock, retries, the record."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from take0.audio.song import Song
from take0.chart import load
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.live.track import Track, load_track
from take0.playfield.view import View
from take0.rules import Conditions, Replay, autoplay
from take0.rules.judge import Judge
from take0.rules.run import Run
from take0.screens.context import Context
from take0.screens.play.game import GameScreen
from take0.screens.play.practice.screen import open_practice
from take0.screens.play.records import best_verdicts, export_replay, record
from take0.screens.play.results.screen import ResultsScreen
from take0.screens.play.watch import WatchScreen
from take0.store.library.catalog import audio_key
from take0.store.library.locate import AUDIO_SUFFIXES, Locator
from take0.ui import theme
from take0.ui.input.bindings import Menu, Select
from take0.ui.theme import Color
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import Job, run_job
from take0.ui.widgets.picker import Picker

_PRACTICE_MS = 6000  # on each side of where the song was paused


@dataclass(frozen=True, kw_only=True)
class Request:
    """`report` and `assess` get each run at its last judgment; `assess` returns notes for the results.

    With `quits`, the program ends with the first run. With `then`, there is one try, and it takes the results' place.
    """

    path: Path = Path()
    song: Path | None = None
    art: Path | None = None
    auto: bool = False
    replay: Replay | None = None
    conditions: Conditions = field(default_factory=Conditions)
    report: Callable[[Run], object] = lambda run: None
    assess: Callable[[Run], list[tuple[str, Color]]] = lambda run: []
    quits: bool = False
    then: Callable[[Run], object] | None = None
    labels: tuple[str, ...] = ()  # stay on screen
    restyle: Callable[[View, Judge], View] | None = None


def dealt(conditions: Conditions) -> Conditions:
    """With a fresh seed for the random mod, unless one was given."""
    return (
        replace(conditions, seed=conditions.seed or secrets.randbits(31))
        if "random" in conditions.mods
        else conditions
    )


def launch(context: Context, request: Request) -> None:
    load_then(context, request, lambda track, script: _Launch(context, request, track, script).offer())


def load_then(context: Context, request: Request, then: Callable[[Track, Replay | None], object]) -> None:
    """`then` gets the track, and the inputs if the run is to be watched."""
    picked = context.scores.song_files

    def prepare(_: object) -> tuple[Track, Replay | None]:
        chart, path = load(request.path), request.path
        song = request.song or Locator().song(path, chart.info) or picked.get(audio_key(chart.info, path))
        track = load_track(chart, path, context.paths.cache, song, request.art)
        if request.replay:
            request.replay.check_fits(chart)
        return track, autoplay(chart, dealt(request.conditions)) if request.auto else request.replay

    run_job(context.app, "Loading", prepare, lambda ready: then(*ready))


def pick_song_file(context: Context, key: str, then: Callable[[], object]) -> None:
    """Ask for the real file of a missing song, and remember it under `key`."""

    def remember(song: Song) -> None:
        context.scores.song_files[key] = song.path.absolute()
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
        choices = [Choice("Play on a silent clock", self.start), Choice("Back", action=Menu.BACK)]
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
        context, track, request = self.context, self.track, self.request
        run = Run(track.chart, self.script, dealt(request.conditions))
        if self.script is None or request.quits or request.then:
            game = GameScreen(
                context, track, run, self._finish, self._retry, not (request.quits or request.then)
            )
        else:
            game = WatchScreen(context, track, run, self._finish, self._retry)
        if self.script is None:
            game.best = best_verdicts(context.scores, track.chart)
            game.more_choices = [
                Choice("Practice from here", partial(self._practice_from, game), Select.PRACTICE)
            ]
        game.on_over, game.restyle, game.retries = self._store, request.restyle, request.then is None
        watched = [] if self.script is None else ["Autoplay" if request.auto else "Replay"]
        game.scenery.labels = [*watched, *request.labels, *game.scenery.labels]
        return game

    def _practice_from(self, game: GameScreen) -> None:
        self.app.pop()
        span_ms = (
            max(0, round(game.reached_ms) - _PRACTICE_MS),
            max(0, round(game.reached_ms)) + _PRACTICE_MS,
        )
        open_practice(self.context, self.track, game.run.conditions, span_ms)

    def _retry(self) -> None:
        self.app.replace(self._game())

    def _store(self, run: Run) -> None:
        """At the last judgment, so that leaving during the outro loses nothing."""
        if self.script is None or self.request.auto:
            self._notes = record(self.context.scores, run)
            self._notes[:0] = self.request.assess(run)
        else:
            self._notes = [("REPLAY", theme.MUTED)]
        self.request.report(run)

    def _finish(self, run: Run) -> None:
        if self.request.then:
            self.app.pop()
            self.request.then(run)
        elif self.request.quits:
            self.app.quit()
        else:
            results = ResultsScreen(self.context, self.track, run, self._retry)
            results.notes = self._notes
            results.practice = lambda *span_ms: open_practice(
                self.context, self.track, run.conditions, span_ms, True
            )
            results.watch = _Launch(
                self.context, Request(replay=run.replay()), self.track, run.replay()
            ).start
            name = f"{self.track.title} {run.chart.keys}K {run.judge.score}"
            results.save_replay = partial(export_replay, self.context, run.replay(), name)
            self.app.replace(results)
