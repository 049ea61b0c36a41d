"""From a chosen chart to its results: loading, the offer of a silent clock, retries."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from take0.chart import load
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.play.game import GameScreen
from take0.play.results import ResultsScreen
from take0.play.run import Run
from take0.rules import Replay, autoplay
from take0.shell.context import Context
from take0.shell.track import Track, load_track
from take0.ui import theme
from take0.ui.dialog import Choice, Dialog
from take0.ui.jobs import Job, run_job


@dataclass(frozen=True, kw_only=True)
class Request:
    """`report` gets each finished run. With `quits`, the program ends with the first."""

    path: Path
    song: Path | None = None
    art: Path | None = None
    auto: bool = False
    replay: Replay | None = None
    report: Callable[[Run], object] = lambda run: None
    quits: bool = False


def launch(context: Context, request: Request) -> None:
    def prepare(_: object) -> tuple[Track, Replay | None]:
        chart = load(request.path)
        track = load_track(chart, request.path, context.paths.cache, request.song, request.art)
        return track, autoplay(chart) if request.auto else request.replay

    run_job(context.app, "Loading", prepare, lambda ready: _Launch(context, request, *ready).offer())


class _Launch:
    def __init__(self, context: Context, request: Request, track: Track, script: Replay | None) -> None:
        self.context = context
        self.app = context.app
        self.request = request
        self.track = track
        self.script = script

    def offer(self) -> None:
        output = self.context.output
        if self.track.song_problem:
            title, reason = "No song", self.track.song_problem.brief
        elif not output.working:
            output.recover()
            title, reason = (
                "No sound",
                f"The sound device can't be used: {output.problem or 'it has stalled'}.",
            )
        else:
            self.start()
            return
        if self.script is not None:  # nobody may be there to answer
            self.context.warn(f"{reason} Playing on a silent clock.")
            self.start()
            return
        choices = [Choice("Play on a silent clock", self.start), Choice("Back", key="escape")]
        self.app.push(Dialog(self.app, title, reason, choices, theme.ORANGE))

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
        return GameScreen(self.context, self.track, run, self._finish, self._retry, not self.request.quits)

    def _retry(self) -> None:
        self.app.replace(self._game())

    def _finish(self, run: Run) -> None:
        self.request.report(run)
        if self.request.quits:
            self.app.quit()
            return
        results = ResultsScreen(self.context, self.track, run, self._retry)
        if self.script is not None:
            results.notes.append(("AUTOPLAY" if self.request.auto else "REPLAY", theme.MUTED))
        self.app.replace(results)
