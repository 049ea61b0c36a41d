"""Taking one account's runs to its board, in the background."""

import time
from collections.abc import Callable

from take0.files.errors import Take0Error
from take0.online.account import Account, AccountFile
from take0.online.bests import BestsUpload
from take0.online.client import BoardError
from take0.online.outbox import Outbox
from take0.online.posts import Outcome, Post
from take0.online.worker import Worker
from take0.store.paths import Paths

FIRST_STEP_S = 1.0  # so that the game's start has the processor to itself
FIRST_RETRY_S = 2.0  # doubled at each failure
_LAST_RETRY_S = 60.0
_IDLE_S = 30.0  # between looks for runs that another window has left behind
_OTHER_WINDOW_S = 0.3  # between looks at what another window is sending


class Courier:
    """Sends what waits in the outbox, and then any earlier bests. The main thread only reads its attributes.

    `error` is why the last request failed. `has_answered` says whether the board has taken the token yet.
    """

    def __init__(self, paths: Paths, account: Account, changed: Callable[[bool], object]) -> None:
        """`changed` is called on any thread, and told whether the board has a new run."""
        self.outbox = Outbox(paths, account)
        self.waiting = len(self.outbox.waiting())
        self.outcomes: dict[str, Outcome] = {}  # of the posts that this window has added, by name
        self.upload: BestsUpload | None = None
        self.error: Take0Error | None = None
        self.has_answered = False
        self.worker = Worker("board courier", self._step)
        self._account = account
        self._file = AccountFile(paths)
        self._changed = changed
        self._retry_s = FIRST_RETRY_S
        self._next_try_s = time.monotonic() + FIRST_STEP_S
        self._board_busy_until_s = 0.0  # by its Retry-After, which nothing cuts short
        self.worker.wake()

    @property
    def needs_sign_in(self) -> bool:
        return isinstance(self.error, BoardError) and self.error.status == 401

    @property
    def is_banned(self) -> bool:
        return isinstance(self.error, BoardError) and self.error.status == 403

    @property
    def is_board_busy(self) -> bool:
        return isinstance(self.error, BoardError) and self.error.status == 429

    @property
    def has_own_runs(self) -> bool:
        """Whether a run that this window has played is still waiting."""
        return any(outcome.is_waiting for outcome in list(self.outcomes.values()))

    def post_bests(self, upload: BestsUpload | None) -> None:
        """None stops those that are on their way."""
        self.upload = upload
        self.hurry()

    def add(self, post: Post) -> str:
        """Returns the post's name once it is on the disk. Raises Take0Error."""
        name = self.outbox.add(post)
        self.outcomes[name] = Outcome()
        self.waiting = len(self.outbox.waiting())
        self.hurry()
        return name

    def hurry(self) -> None:
        """Try now, and not when the pause after a failure is over."""
        self._next_try_s = 0.0
        self.worker.wake()

    def check(self) -> None:
        """Find out again whether the board answers, and takes the token."""
        self.has_answered = False
        self.hurry()

    def _step(self) -> float | None:
        if (pause_s := max(self._next_try_s, self._board_busy_until_s) - time.monotonic()) > 0:
            return pause_s
        next_step_s: float | None
        try:
            next_step_s = self._make_one_request()
            self.error, self._retry_s = None, FIRST_RETRY_S
        except Take0Error as error:
            self.error, next_step_s = error, self._pause_after(error)
        self._collect_receipts()
        self._changed(False)
        return next_step_s

    def _make_one_request(self) -> float:
        """Returns the seconds until the next."""
        client, upload = self._account.client, self.upload
        if not self.has_answered:
            name = self.outbox.identify()
            self.has_answered = True
            if name != self._account.name:
                self._file.rename(self._account, name)
                self.worker.stop()  # the changed file brings a new courier
        elif self.outbox.waiting():
            if self.outbox.send_oldest(client) is None:
                return _OTHER_WINDOW_S
            self._changed(True)
        elif upload and not upload.is_over:
            upload.send_next(self._account)
            if upload.is_over:
                self._changed(True)
        else:
            return _IDLE_S
        return 0

    def _pause_after(self, error: Take0Error) -> float | None:
        """None if only the player can help, or nothing waits."""
        now_s = time.monotonic()
        if isinstance(error, BoardError) and error.retry_after_s:
            self._board_busy_until_s = now_s + error.retry_after_s
            return 0
        self._next_try_s = now_s + self._retry_s
        self._retry_s = min(_LAST_RETRY_S, 2 * self._retry_s)
        has_work = self.outbox.waiting() or (self.upload and not self.upload.is_over)
        is_shut_out = isinstance(error, BoardError) and error.status in (401, 403)
        return 0 if has_work and not is_shut_out else None

    def _collect_receipts(self) -> None:
        """Another window may have sent this one's runs."""
        waiting = self.outbox.waiting()
        for name, outcome in list(self.outcomes.items()):
            if outcome.is_waiting and (receipt := self.outbox.receipt(name)):
                self.outcomes[name] = receipt.outcome
                self._changed(True)
        self.waiting = len(waiting)
