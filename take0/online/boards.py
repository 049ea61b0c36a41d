"""The score board as screens see it."""

import time
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from take0.crypt.run import CryptRun
from take0.files.errors import Take0Error
from take0.modes.events import utc_now
from take0.online.account import Account, AccountFile
from take0.online.answers import Page
from take0.online.courier import Courier
from take0.online.posts import Outcome, Post, crypt_post, lanes_post
from take0.online.viewing import Board, Download, Fetched, State, Viewer
from take0.online.worker import Worker
from take0.rules.run import Run
from take0.store.paths import Paths

LAST_CHANCE_S = 1.5  # for a run that ended just before the program
_NO_BOARD = "Sign in to a board in Settings."


class Boards:
    """The board that the player has named, if any. Nothing here waits for the network, so ask in `draw`.

    `changes` counts up whenever an answer may be different. `Services` then redraws the window, so only a
    screen that keeps something worked out from an answer needs to look at it.
    """

    def __init__(self, paths: Paths, warn: Callable[[str], object]) -> None:
        self.account: Account | None = None
        self.courier: Courier | None = None
        self.changes = 0
        self._file = AccountFile(paths)
        self._paths = paths
        self._warn = warn
        self._stamp: object = None
        self._viewer: Viewer | None = None
        self._fetcher = Worker("board fetcher", lambda: viewer.work() if (viewer := self._viewer) else None)
        self._post_names: WeakKeyDictionary[Run | CryptRun, str] = WeakKeyDictionary()
        self._told_changes = 0
        self._told_upload: object = None
        self._told_shut_out = False
        self._follow_file()

    @property
    def is_named(self) -> bool:
        """Whether there is a board to show. Without one, screens say nothing of boards."""
        return self.account is not None

    @property
    def needs_sign_in(self) -> bool:
        """Whether no run is sent until the player signs in, for the first time or again."""
        return self.courier is None or self.courier.needs_sign_in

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
        return self.courier.outcomes.get(self._post_names.get(run, "")) if self.courier else None

    def post_run(self, run: Run, chart_path: Path) -> None:
        """Put a finished run in the outbox, if a board is named. This waits for the disk."""
        if self.is_named:
            self._post(run, lanes_post(run.chart, chart_path, run.replay(), utc_now()))

    def post_crawl(self, run: CryptRun) -> None:
        if self.is_named:
            self._post(run, crypt_post(run.replay(), utc_now()))

    def switch_to(self, account: Account | None) -> None:
        """Store a sign-in, or with None forget the board. Raises Take0Error."""
        if account:
            self._file.write(account)
        else:
            self._file.remove()
        self._follow_file()
        if self.courier:
            self.courier.hurry()

    def hold(self, held: bool) -> None:
        """Keep the network's threads still, as during a song."""
        self._fetcher.hold(held)
        if self.courier:
            self.courier.worker.hold(held)

    def refresh(self) -> None:
        """Between songs: take up a sign-in or sign-out, and tell the player what went wrong."""
        self._follow_file()
        if self.courier and self._told_changes != self.changes:
            self._told_changes = self.changes
            self._tell_of_trouble(self.courier)

    def close(self) -> None:
        """A run that this window has played gets a moment to go. What is left waits for the next start."""
        if courier := self.courier:
            courier.worker.hold(False)
            give_up_s = time.monotonic() + LAST_CHANCE_S
            while courier.has_own_runs and not courier.worker.is_resting and time.monotonic() < give_up_s:
                time.sleep(0.01)
            courier.worker.stop()
        self._fetcher.stop()

    def _post(self, run: Run | CryptRun, post: Post) -> None:
        assert self.courier
        try:
            self._post_names[run] = self.courier.add(post)
        except Take0Error as error:
            self._warn(f"This run can't wait for the board: its file {error.cause}.")

    def _follow_file(self) -> None:
        if (stamp := self._file.stamp()) == self._stamp:
            return
        self._stamp = stamp
        if self.courier:
            self.courier.worker.stop()
        self.account = self.courier = self._viewer = None
        try:
            self.account = self._file.read()
        except Take0Error as error:
            self._warn(error.brief)
        if self.account:
            self._viewer = Viewer(self.account, self._fetcher, self._note_change)
            self.courier = Courier(self._paths, self.account, self._note_change)
        self._told_shut_out = False
        self._note_change()

    def _tell_of_trouble(self, courier: Courier) -> None:
        for receipt in courier.outbox.take_untold():
            self._warn(receipt.sentence)
        if (upload := courier.upload) and upload.is_over and upload is not self._told_upload:
            self._told_upload = upload
            if upload.refusals:
                self._warn(f"{upload.summary} {upload.refusals[-1]}")
        if (courier.needs_sign_in or courier.is_banned) and not self._told_shut_out:
            self._told_shut_out = True
            again = "The board has signed you out. Your runs wait until you sign in again, in Settings."
            self._warn(again if courier.needs_sign_in else str(courier.error))

    def _note_change(self, has_new_run: bool = False) -> None:
        if has_new_run and (viewer := self._viewer):
            viewer.outdate()
        self.changes += 1
