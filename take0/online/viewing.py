"""Boards and replays, fetched in the background and kept for a while."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from cachetools import LRUCache

from take0.crypt import replay as crypt_replay
from take0.crypt.run import CryptReplay
from take0.files.errors import Take0Error
from take0.files.jsonfile import parse_object
from take0.online.account import Account
from take0.online.answers import Page
from take0.online.client import MAX_POST_BYTES, BoardError, Client
from take0.online.worker import Worker
from take0.rules.replay import Replay, replay_from_json

PAGE_ROWS = 50
_FRESH_S = 30.0
_RETRY_S = 10.0
_SETTLE_S = 0.12  # so that scrolling through songs asks for few boards
_MOST_WANTED = 4  # more than any screen shows at once

Value = TypeVar("Value")


class State(Enum):
    LOADING = auto()
    READY = auto()
    UNREACHABLE = auto()


@dataclass(frozen=True)
class Fetched(Generic[Value]):
    """`value` is there when READY. When UNREACHABLE, `problem` is a sentence, and an older value may remain."""

    state: State = State.LOADING
    value: Value | None = None
    problem: str = ""


class Board(NamedTuple):
    """Which board is meant. `route` is its place in the API."""

    route: str
    query: tuple[tuple[str, str], ...] = ()

    def from_row(self, offset: int) -> "Board":
        """The same board without its first `offset` entries."""
        return self._replace(query=(*self.query, ("offset", str(offset)))) if offset else self

    def request(self, player: str, rows: int) -> str:
        """The route of its first `rows`, with this player's own entry."""
        return f"{self.route}?{urlencode([*self.query, ('limit', rows), ('player', player)])}"


def chart_board(chart_hash: str, ruleset: str) -> Board:
    return Board(f"charts/{chart_hash}/scores", (("ruleset", ruleset),))


def crypt_board(seed: int | None = None) -> Board:
    """Of all time, or of one seed."""
    return Board("crypt/scores", () if seed is None else (("seed", str(seed)),))


EVENT_BOARD = Board("events/current/scores")


@dataclass
class Download:
    """One entry's replay on its way. It leaves LOADING once, and then has `replay` or `problem`."""

    run_id: int
    state: State = State.LOADING
    replay: Replay | CryptReplay | None = None
    problem: str = ""


class Viewer:
    """What one account has seen of its board. Reading a board needs no token, so none is sent."""

    def __init__(self, account: Account, worker: Worker, changed: Callable[[], object]) -> None:
        self._client = Client(account.address)
        self._name = account.name
        self._worker = worker
        self._changed = changed
        self._pages: LRUCache[Board, _Slot] = LRUCache(200)  # only the main thread touches it
        self._wanted: deque[tuple[Board, _Slot]] = deque(maxlen=_MOST_WANTED)
        self._downloads: deque[Download] = deque()
        self._outdated_s = self._quiet_until_s = 0.0

    def page(self, board: Board) -> Fetched[Page]:
        slot = self._pages.setdefault(board, _Slot())
        is_due = slot.asked_s <= self._outdated_s or time.monotonic() >= slot.due_s
        if is_due and not slot.is_fetching and (board, slot) not in list(self._wanted):
            self._wanted.append((board, slot))
            self._worker.wake()
        return slot.fetched

    def known(self, board: Board) -> Fetched[Page]:
        return self._pages.get(board, _Slot()).fetched

    def outdate(self) -> None:
        """Have each board fetched again when it is next looked at."""
        self._outdated_s = time.monotonic()

    def download(self, run_id: int) -> Download:
        self._downloads.append(download := Download(run_id))
        self._worker.wake()
        return download

    def work(self) -> float | None:
        """Fetch one thing, on the worker's thread."""
        if self._downloads:
            self._fetch_replay(self._downloads.popleft())
        elif not self._wanted:
            return None
        elif (quiet_s := self._quiet_until_s - time.monotonic()) > 0:
            return quiet_s
        else:
            self._fetch_page(*self._wanted.pop())
        self._changed()
        return 0

    def _fetch_page(self, board: Board, slot: "_Slot") -> None:
        slot.is_fetching, slot.asked_s = True, time.monotonic()
        try:
            page = self._client.ask("GET", board.request(self._name, PAGE_ROWS), Page)
            slot.fetched = Fetched(State.READY, page)
            keep_s = _FRESH_S
        except BoardError as error:
            slot.fetched = Fetched(State.UNREACHABLE, slot.fetched.value, str(error))
            keep_s = max(_RETRY_S, error.retry_after_s)
        slot.due_s, slot.is_fetching = time.monotonic() + keep_s, False
        self._quiet_until_s = slot.asked_s + _SETTLE_S

    def _fetch_replay(self, download: Download) -> None:
        try:
            text = self._client.fetch("GET", f"runs/{download.run_id}/replay", limit=MAX_POST_BYTES)
            self._worker.wait_while_held()  # parsing keeps the GIL
            document = parse_object(text, "a replay")
            is_crypt = document.get("game") == crypt_replay.GAME
            download.replay = (
                crypt_replay.replay_from_json(document) if is_crypt else replay_from_json(document)
            )
            download.state = State.READY
        except Take0Error as error:
            download.problem, download.state = str(error), State.UNREACHABLE


@dataclass(eq=False)
class _Slot:
    """One board's last answer, with the times at which it was asked for and is due again."""

    fetched: Fetched[Page] = Fetched()
    asked_s: float = 0.0
    due_s: float = 0.0
    is_fetching: bool = False
