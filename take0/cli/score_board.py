"""take0-config board."""

import argparse
import getpass
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import TypeVar

from take0.cli.program import print_json, warn
from take0.files.errors import Take0Error
from take0.online.account import Account, AccountFile, open_session, revoke
from take0.online.address import candidates, exposes_password, plain_http_warning
from take0.online.bests import find_bests
from take0.online.client import BoardError, locate
from take0.online.outbox import Outbox
from take0.store.library.scanning import Library
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.settings.file import SettingsFile

T = TypeVar("T")

_MAX_PASSWORD_BYTES = 4096
_MOST_WAITS = 10  # for one request


def run(arguments: argparse.Namespace) -> int:
    paths = Paths.from_environment()
    match arguments.action:
        case "sign-up" | "sign-in":
            _sign_in(paths, arguments.url, arguments.name, is_new=arguments.action == "sign-up")
        case "sign-out":
            _sign_out(paths)
        case "status":
            _print_status(paths, arguments.json)
        case "send":
            return _send(paths, _account(paths))
        case "post-bests":
            return _post_bests(paths, _account(paths))
    return 0


def _sign_in(paths: Paths, typed: str, name: str, is_new: bool) -> None:
    """An address that can only be plain HTTP is warned of before anything is sent to it."""
    meant = candidates(typed)
    is_plain = all(map(exposes_password, meant))
    if is_plain:
        warn(f"Warning: {plain_http_warning(meant[0])}")
    address = locate(typed)
    if exposes_password(address) and not is_plain:
        warn(f"Warning: {plain_http_warning(address)}")
    account = open_session(address, name, _password(is_new), is_new=is_new)
    file = AccountFile(paths)
    before = _readable_account(file)
    file.write(account)
    if before:
        revoke(before)
    print(f"Signed in as {account.name} on {account.address}.")
    if waiting := len(Outbox(paths, account).waiting()):
        print(f"Runs that wait: {waiting:,}. The game sends them, or: take0-config board send")


def _password(is_new: bool) -> str:
    """From a prompt, or else the first line of standard input."""
    if sys.stdin is None:
        password = ""
    elif sys.stdin.isatty():
        try:
            password = getpass.getpass()
            if is_new and getpass.getpass("Password again: ") != password:
                raise Take0Error("the two passwords differ")
        except EOFError:
            password = ""
    else:
        try:
            password = sys.stdin.buffer.readline(_MAX_PASSWORD_BYTES).decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise Take0Error("the password on standard input should be UTF-8 text") from None
    if not password:
        raise Take0Error("no password was given. Type it at the prompt, or send it on standard input")
    return password


def _sign_out(paths: Paths) -> None:
    file = AccountFile(paths)
    account = _readable_account(file)
    file.remove()
    if account is None:
        print("You aren't signed in to a board.")
        return
    if not revoke(account):
        warn(f"The board couldn't be told. You can end this sign-in at {account.web_page}")
    print(f"Signed out of {account.address}.")
    if waiting := len(Outbox(paths, account).waiting()):
        print(f"Runs that wait until you sign in as {account.name} again: {waiting:,}")


def _print_status(paths: Paths, as_json: bool) -> None:
    address = name = problem = None
    waiting = 0
    if account := AccountFile(paths).read():
        outbox = Outbox(paths, account)
        address, name = account.address, account.name
        _tell_refusals(outbox)
        try:
            name = outbox.identify()  # the owner may have changed it
        except BoardError as error:
            problem = str(_explained(error))
        waiting = len(outbox.waiting())
    if as_json:
        print_json({"address": address, "name": name, "waiting": waiting, "problem": problem})
    elif account:
        print(f"Signed in as {name} on {address}.")
        print(problem or "The board answers.")
        print(f"Runs that wait: {waiting:,}")
    else:
        print("You aren't signed in to a board, so nothing is sent.")


def _send(paths: Paths, account: Account) -> int:
    """The exit status is 1 if a run was refused."""
    outbox, status = Outbox(paths, account), 0
    try:
        _patiently(outbox.identify)
        while outbox.waiting():
            receipt = _patiently(partial(outbox.send_oldest, account.client))
            if receipt is None:
                time.sleep(0.2)  # an open game is sending
            elif receipt.placing:
                print(receipt.sentence, flush=True)
            else:
                status = 1
            _tell_refusals(outbox)
    finally:
        print(f"Runs that wait: {len(outbox.waiting()):,}")
    return status


def _post_bests(paths: Paths, account: Account) -> int:
    settings = SettingsFile(paths).settings
    library = Library(paths, warn)
    library.scan(settings.song_paths, settings.code_page)
    library.wait()
    with closing(Profile(paths, warn)) as profile:
        upload = find_bests(profile, library.songs)
        try:
            while not upload.is_over:
                sentence = _patiently(partial(upload.send_next, account))
                print(f"{upload.done:,} of {upload.total:,}: {sentence}", flush=True)
        finally:
            print(upload.summary)
    return 1 if upload.refusals else 0


def _patiently(request: Callable[[], T]) -> T:
    """Make a request, and again after each wait that the board asks for."""
    waits = 0
    while True:
        try:
            return request()
        except BoardError as error:
            if not error.retry_after_s or (waits := waits + 1) > _MOST_WAITS:
                raise _explained(error) from error
            warn(f"{error} Waiting for {error.retry_after_s:.0f} s.")
            time.sleep(error.retry_after_s)


def _explained(error: BoardError) -> Take0Error:
    if error.status == 401:
        return Take0Error(
            "the board has signed you out. Sign in again with: take0-config board sign-in URL NAME"
        )
    return error


def _tell_refusals(outbox: Outbox) -> None:
    for receipt in outbox.take_untold():
        warn(receipt.sentence)


def _account(paths: Paths) -> Account:
    if account := AccountFile(paths).read():
        return account
    raise Take0Error("you aren't signed in to a board. Start with: take0-config board sign-in URL NAME")


def _readable_account(file: AccountFile) -> Account | None:
    """A damaged file must not stand in the way of the commands that replace it."""
    with suppress(Take0Error):
        return file.read()
    return None
