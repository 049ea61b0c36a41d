"""The board that the player has named, and the token for it."""

import hashlib
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from take0.files.disk import MEGABYTE, remove, replacing
from take0.files.errors import Take0Error, blaming
from take0.files.jsonfile import as_number, read_object
from take0.online.address import short
from take0.online.answers import Session, Token
from take0.online.client import BoardError, Client
from take0.store.paths import Paths

FORMAT_VERSION = 1


class Account(Struct, frozen=True, kw_only=True):
    """A player on a board."""

    version: int = FORMAT_VERSION
    address: Annotated[str, Meta(pattern=r"\Ahttps?://[!-~]+\Z")]
    name: str
    token: Token

    def __repr__(self) -> str:
        return f"Account({self.name!r} at {self.address})"  # the token is for no log

    @property
    def key(self) -> str:
        """The same for every sign-in as this player on this board, by HTTP or HTTPS. It fits in a file's name."""
        return self.key_of(self.name.casefold())

    def key_of(self, player: str) -> str:
        return hashlib.sha256(f"{short(self.address)}\n{player}".encode()).hexdigest()[:16]

    @property
    def web_page(self) -> str:
        return f"{self.address}/account"

    @property
    def client(self) -> Client:
        return Client(self.address, self.token)


class AccountFile:
    """`account.json`, which only its user can read. Without it, no board is named."""

    def __init__(self, paths: Paths) -> None:
        self.path = paths.board / "account.json"

    def read(self) -> Account | None:
        """Raises Take0Error for a damaged file."""
        if self.stamp() is None:
            return None
        document = read_object(self.path, "a board account", MEGABYTE)
        with blaming(self.path):
            if as_number(document.get("version"), "version") > FORMAT_VERSION:
                raise Take0Error("this sign-in is from a newer version of Take 0")
            try:
                return msgspec.convert(document, Account)
            except ValueError:
                raise Take0Error("this sign-in is damaged. Sign in again") from None

    def stamp(self) -> tuple[int, int] | None:
        """It changes when the file does, and is None if there is none."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_ino

    def write(self, account: Account) -> None:
        with replacing(self.path) as scratch:
            scratch.touch(mode=0o600)
            scratch.write_bytes(msgspec.json.format(msgspec.json.encode(account)) + b"\n")
            with suppress(OSError):  # `replacing` hands on the old file's mode
                self.path.chmod(0o600)

    def rename(self, account: Account, name: str) -> None:
        """Take the name that the board's owner has given, unless someone else has signed in meanwhile."""
        if self.read() == account:
            self.write(replace(account, name=name))

    def remove(self) -> None:
        remove(self.path)


def open_session(address: str, name: str, password: str, *, is_new: bool) -> Account:
    """Sign in at an address from `locate`, or with `is_new` sign up. Nothing is stored."""
    try:
        body = msgspec.json.encode({"name": name.strip(), "password": password})
    except UnicodeEncodeError:
        raise Take0Error("the name and password should be UTF-8 text") from None
    session = Client(address).ask("POST", "players" if is_new else "sessions", Session, body)
    return Account(address=address, name=session.name, token=session.token)


def revoke(account: Account) -> bool:
    """Ask the board to forget the token. Returns whether the token is now worthless."""
    try:
        account.client.fetch("DELETE", "sessions/current")
    except BoardError as error:
        return error.status == 401
    return True
