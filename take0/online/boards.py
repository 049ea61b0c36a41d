"""The score board as screens see it."""

from collections.abc import Callable
from urllib.parse import urlencode
from weakref import WeakKeyDictionary

from take0.crypt.run import CryptRun
from take0.files.errors import Take0Error
from take0.online.account import Account, AccountFile
from take0.online.answers import Page
from take0.online.posts import Outcome
from take0.online.viewing import Board, Download, Fetched, State, Viewer
from take0.online.worker import Worker
from take0.rules.run import Run
from take0.store.paths import Paths

_NO_BOARD = "Sign in to a board in Settings."


class Boards:
    """The board that the player has named, if any. Nothing here waits for the network, so ask in `draw`.

    `changes` counts up whenever an answer may be different. `Services` then redraws the window, so only a
    screen that keeps something worked out from an answer needs to look at it.
    """

    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        self.account: Account | None = None
        self.changes = 0
        self._file = AccountFile(paths)
        self._stamp: object = None
        self._warn = warn
        self._viewer: Viewer | None = None
        self._fetcher = Worker("board fetcher", lambda: viewer.work() if (viewer := self._viewer) else None)
        self._outcomes: WeakKeyDictionary[Run | CryptRun, Outcome] = WeakKeyDictionary()
        self.refresh()

    @property
    def is_named(self) -> bool:
        """Whether there is a board to show. Without one, screens say nothing of boards."""
        return self.account is not None

    @property
    def player(self) -> str:
        return self.account.name if self.account else ""

    def page(self, board: Board) -> Fetched[Page]:
        """What is known of a board now. Asking fetches it, and again when it is old or a run has been posted."""
        return self._viewer.page(board) if self._viewer else Fetched(State.UNREACHABLE, problem=_NO_BOARD)

    def known(self, board: Board) -> Fetched[Page]:
        """Like `page`, but it fetches nothing."""
        return self._viewer.known(board) if self._viewer else self.page(board)

    def download(self, run_id: int) -> Download:
        """Start to fetch an entry's replay. Keep what is returned, and look at it in `update`."""
        if self._viewer is None:
            return Download(run_id, State.UNREACHABLE, problem=_NO_BOARD)
        return self._viewer.download(run_id)

    def outcome_of(self, run: Run | CryptRun) -> Outcome | None:
        """What became of a run that was just played. None if it isn't for the board, as an unranked one."""
        return self._outcomes.get(run)

    def web_address(self, board: Board) -> str:
        query = f"?{urlencode(board.query)}" if board.query else ""
        return f"{self.account.address}/{board.page}{query}" if self.account else ""

    def hold(self, held: bool) -> None:
        """Keep the network's threads still, as during a song."""
        self._fetcher.hold(held)

    def refresh(self) -> None:
        """Take up a sign-in or sign-out by another program."""
        if (stamp := self._file.stamp()) == self._stamp:
            return
        self._stamp = stamp
        try:
            self.account = self._file.read()
        except Take0Error as error:
            self.account = None
            self._warn(error.brief)
        self._viewer = Viewer(self.account, self._fetcher, self._note_change) if self.account else None
        self._note_change()

    def close(self) -> None:
        self._fetcher.stop()

    def _note_change(self) -> None:
        self.changes += 1
