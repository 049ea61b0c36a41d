"""The runs that wait on the disk for one account, a file each."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from take0.files.disk import MEGABYTE, read_bytes, remove, write_atomically
from take0.files.errors import Take0Error, blaming
from take0.online.account import Account
from take0.online.answers import Me, Placing
from take0.online.client import Client
from take0.online.posts import Outcome, Post, send
from take0.store.paths import Paths

FORMAT_VERSION = 1
_KEPT_RECEIPTS = 200
_UNTOLD = ".untold"  # an empty file beside a refusal that the player hasn't heard of
_MAX_FILE_BYTES = 64 * MEGABYTE


class _Versioned(Struct):
    version: int


class _Waiting(_Versioned):
    post: Post


class Receipt(_Versioned):
    """The board's answer to one post."""

    title: str
    placing: Placing | None = None
    refusal: str = ""

    @property
    def outcome(self) -> Outcome:
        return Outcome(self.placing, self.refusal)

    @property
    def sentence(self) -> str:
        return self.outcome.sentence(self.title)


class Outbox:
    """A post is known by its file's name, which sorts after those that were there before it.

    Its file goes only when the board has answered. The receipt that it leaves tells any other window.
    """

    def __init__(self, paths: Paths, account: Account) -> None:
        self._account = account
        self._folder = paths.board / account.key
        self._waiting = self._folder / "waiting"
        self._answered = self._folder / "answered"

    def add(self, post: Post) -> str:
        numbers = [int(name[:10]) for name in (*self.waiting(), *_names_in(self._answered))]
        name = f"{max(numbers, default=0) + 1:010}-{secrets.token_hex(4)}.json"
        write_atomically(self._waiting / name, msgspec.json.encode(_Waiting(FORMAT_VERSION, post)))
        return name

    def waiting(self) -> list[str]:
        return _names_in(self._waiting)

    def receipt(self, name: str) -> Receipt | None:
        try:
            return msgspec.json.decode(read_bytes(self._answered / name, MEGABYTE), type=Receipt)
        except (Take0Error, ValueError, RecursionError):
            return None

    def take_untold(self) -> list[Receipt]:
        """The refusals that nobody has shown yet, the oldest first. The caller must show them."""
        receipts = []
        for mark in sorted(self._answered.glob(f"*{_UNTOLD}")):
            with suppress(OSError):
                mark.unlink()
                receipts.append(self.receipt(f"{mark.stem}.json"))
        return [receipt for receipt in receipts if receipt]

    def send_oldest(self, client: Client) -> Receipt | None:
        """None if nothing waits, or another program is sending. Raises Take0Error if the run has to wait on."""
        with self._turn_to_send() as is_our_turn:
            if not is_our_turn or not (names := self.waiting()):
                return None
            if post := self._read(names[0]):
                return self._settle(names[0], post.title, send(client, post))
            return self._settle(names[0], "A run", Outcome(refusal="Its file was damaged while it waited."))

    def identify(self) -> str:
        """Ask the board for the player's name, and take over the runs that wait under an earlier one.

        The folder is marked with the player's id, by which it is known after a change of name.
        """
        me = self._account.client.ask("GET", "me", Me)
        mark = f"player-{self._account.key_of(str(me.id))}"
        with blaming(self._folder, "written"):
            self._waiting.mkdir(parents=True, exist_ok=True)
            (self._folder / mark).touch()
            for other in {path.parent for path in self._folder.parent.glob(f"*/{mark}")} - {self._folder}:
                for name in _names_in(other / "waiting"):
                    (other / "waiting" / name).replace(self._waiting / name)
        return me.name

    def _read(self, name: str) -> Post | None:
        """None if the file is damaged. Raises Take0Error if it may yet be read."""
        path = self._waiting / name
        data = read_bytes(path, _MAX_FILE_BYTES)
        try:
            if msgspec.json.decode(data, type=_Versioned).version > FORMAT_VERSION:
                raise Take0Error("this run waits for a newer version of Take 0", path)
            return msgspec.json.decode(data, type=_Waiting).post
        except (ValueError, RecursionError):
            return None

    def _settle(self, name: str, title: str, outcome: Outcome) -> Receipt:
        receipt = Receipt(FORMAT_VERSION, title, *outcome)
        with suppress(Take0Error, OSError):  # a full disk must not have the run sent for ever
            write_atomically(self._answered / name, msgspec.json.encode(receipt))
            if receipt.refusal:
                (self._answered / name).with_suffix(_UNTOLD).touch()
            for old in _names_in(self._answered)[:-_KEPT_RECEIPTS]:
                (self._answered / old).unlink()
        remove(self._waiting / name)
        return receipt

    @contextmanager
    def _turn_to_send(self) -> Iterator[bool]:
        """Whether this program may send. Only one does at a time, which keeps the order."""
        from filelock import FileLock, Timeout  # slow to import

        lock = FileLock(self._folder / "sending.lock")
        with blaming(self._folder, "written"), suppress(Timeout):
            lock.acquire(blocking=False)
        try:
            yield lock.is_locked
        finally:
            lock.release()


def _names_in(folder: Path) -> list[str]:
    try:
        names = os.listdir(folder)  # noqa: PTH208
    except OSError:
        return []
    return sorted(name for name in names if name.endswith(".json") and name[:10].isdecimal())
