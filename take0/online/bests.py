"""Posting the bests that were played before the player named a board."""

from collections import deque
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from take0.chart import load
from take0.chart.entries import ChartEntry, SongEntry
from take0.files.errors import Take0Error
from take0.modes.events import turn_at, utc_now
from take0.online.account import Account
from take0.online.answers import Page
from take0.online.client import BoardError
from take0.online.posts import Outcome, Post, crypt_post, lanes_post, send
from take0.online.viewing import EVENT_BOARD, Board, chart_board, crypt_board
from take0.store.profile import Profile
from take0.store.profile.crypt import StoredCrawl
from take0.store.profile.runs import StoredRun


class EarlierBest(NamedTuple):
    """The player's best for one board. `post` reads it from the disk, and may raise Take0Error."""

    title: str
    board: Board
    score: int
    post: Callable[[], Post]


class BestsUpload:
    """Bests on their way, one for each `send_next`. It keeps no file, as a new one skips what the board has.

    `chartless` counts the bests whose charts have left the library, which a board can't judge.
    """

    def __init__(self, bests: list[EarlierBest], chartless: int = 0) -> None:
        self.total = len(bests)
        self.chartless = chartless
        self.posted = self.known = 0
        self.refusals: list[str] = []
        self._left = deque(bests)

    @property
    def done(self) -> int:
        return self.total - len(self._left)

    @property
    def is_over(self) -> bool:
        return not self._left

    @property
    def summary(self) -> str:
        counts = {
            "On the board already": self.known,
            "Refused": len(self.refusals),
            "No longer in the library": self.chartless,
        }
        others = (f"{what}: {count:,}." for what, count in counts.items() if count)
        return " ".join([f"Bests posted: {self.posted:,}.", *others])

    def send_next(self, account: Account) -> str:
        """Returns a sentence on what became of it. Raises BoardError if the same best has to be tried again."""
        best = self._left[0]
        if _is_on_board(best, account):
            self.known += 1
            sentence = f"{best.title} is on the board already."
        else:
            try:
                post = best.post()
            except Take0Error as error:
                outcome = Outcome(refusal=error.brief)
            else:
                outcome = send(account.client, post)
            sentence = outcome.sentence(best.title)
            if outcome.refusal:
                self.refusals.append(sentence)
            else:
                self.posted += 1
        self._left.popleft()
        return sentence


def find_bests(profile: Profile, songs: Iterable[SongEntry]) -> BestsUpload:
    """The best ranked run of each chart and ruleset, of the event that is on, and of each seed of the crypt."""
    charts = {chart.note_hash: chart for song in songs for chart in song.charts if not chart.modified}
    turn = turn_at(utc_now())
    runs: dict[Board, StoredRun] = {}
    for run in sorted((run for run in profile.runs.all() if run.ranked), key=lambda run: run.merit):
        runs[chart_board(run.result.chart_hash, run.conditions.ruleset_name)] = run
        is_in_turn = run.played_at.timestamp() >= turn.starts.timestamp()
        chart = charts.get(run.result.chart_hash)
        if (
            is_in_turn
            and run.conditions == turn.event.conditions
            and chart
            and chart.path == turn.event.chart
        ):
            runs[EVENT_BOARD] = run
    bests = [
        EarlierBest(_title_of(chart), board, run.result.score, partial(_run_post, profile, run, chart.path))
        for board, run in runs.items()
        if (chart := charts.get(run.result.chart_hash))
    ]
    chartless = len(runs) - len(bests)
    crawls = {crawl.seed: crawl for crawl in reversed(profile.crypt.bests())}
    bests += [
        EarlierBest(f"Crypt {seed}", crypt_board(seed), crawl.score, partial(_crawl_post, crawl))
        for seed, crawl in crawls.items()
    ]
    return BestsUpload(bests, chartless)


def _is_on_board(best: EarlierBest, account: Account) -> bool:
    try:
        own = account.client.ask("GET", best.board.request(account.name, rows=1), Page).own
    except BoardError as error:
        if error.is_refusal:  # such as of a seed that it doesn't take. The post then gets the reason.
            return False
        raise
    return own is not None and own.score >= best.score


def _title_of(chart: ChartEntry) -> str:
    return f"{chart.title} {chart.keys}K {chart.difficulty_name}".strip()


def _run_post(profile: Profile, run: StoredRun, path: Path) -> Post:
    return lanes_post(load(path), path, profile.runs.replay(run), run.played_at)


def _crawl_post(crawl: StoredCrawl) -> Post:
    return crypt_post(crawl.replay(), datetime.fromisoformat(crawl.played_at))
