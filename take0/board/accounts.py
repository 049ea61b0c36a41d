"""Signing up and in, with passwords and limits on how often they may be tried."""

import ipaddress
import threading
import unicodedata
from contextlib import suppress
from http import HTTPStatus

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from take0.board.options import Options
from take0.board.refusal import Refusal
from take0.board.storage import players, runs, tokens
from take0.board.storage.allowances import HOUR_MS, MINUTE_MS, Allowance, forget_whole
from take0.board.storage.database import Database
from take0.board.storage.players import Player
from take0.board.storage.tokens import Kind

PASSWORD_CHARS = range(8, 201)
_HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)  # Argon2id as OWASP advises
_HASHING = threading.Semaphore(2)  # each takes 19 MB
_TRIES = "attempts to sign in"


class Accounts:
    """`address` is always the IP address that the request came from."""

    def __init__(self, database: Database, options: Options) -> None:
        self._database = database
        self._options = options

    def sign_up(self, name: str, password: str, address: str, kind: Kind) -> tuple[Player, str]:
        """The new player and their token."""
        players.checked_name(name)
        _check_password(password)
        self.count_sign_up(address)
        password_hash = hash_password(password)
        with self._database.writing() as sql:
            player = players.add(sql, name, password_hash)
            return player, tokens.issue(sql, player.id, kind)

    def count_sign_up(self, address: str) -> None:
        each_hour = self._options.sign_ups_per_hour
        with self._database.writing() as sql:
            Allowance("sign-ups", _network_of(address), 2 * each_hour, HOUR_MS // each_hour).spend(sql)

    def sign_in(self, name: str, password: str, address: str, kind: Kind) -> tuple[Player, str]:
        """The player and a new token. A one-time code does as the password for the game."""
        player = self.prove(name, password, address, takes_code=kind is Kind.GAME)
        with self._database.writing() as sql:
            if players.locked(sql, player.id).unless_banned().password_hash != player.password_hash:
                raise _wrong()  # it was changed meanwhile
            return player, tokens.issue(sql, player.id, kind)

    def prove(self, name: str, password: str, address: str, takes_code: bool = False) -> Player:
        """The player, if this is their password. A try is counted first, so many at once gain nothing."""
        key, network = players.name_key(name), _network_of(address)
        allowances = [
            Allowance(_TRIES, f"from {network}", 100, MINUTE_MS // 6),
            Allowance(_TRIES, f"from {network} as {key}", 10, MINUTE_MS),
            # This one is wide, so that one stranger can't lock a player out.
            Allowance(_TRIES, f"as {key}", 100, MINUTE_MS // 2),
        ]
        with self._database.writing() as sql:
            for allowance in allowances:
                allowance.spend(sql)
            player = players.by_name(sql, name)
            has_code = takes_code and player is not None and tokens.use_code(sql, player.id, password)
        if player is None or not (has_code or _matches(player.password_hash, password)):
            raise _wrong()
        with self._database.writing() as sql:
            for allowance in allowances:
                allowance.give_back(sql)
        return player

    def set_password(self, player_id: int, password: str) -> None:
        """It signs the player out everywhere."""
        _check_password(password)
        password_hash = hash_password(password)
        with self._database.writing() as sql:
            players.set_password_hash(sql, player_id, password_hash)
            tokens.revoke_all(sql, player_id)

    def delete(self, player: Player, password: str, address: str) -> None:
        """Delete an account and all its runs. One with no password needs none."""
        if player.password_hash:
            self.prove(player.name, password, address)
        with self._database.writing() as sql:
            runs.delete_player(sql, player.id)

    def forget_old_tries(self) -> None:
        with self._database.writing() as sql:
            forget_whole(sql)


def hash_password(password: str) -> str:
    with _HASHING:
        return _HASHER.hash(_as_bytes(password))


def _matches(password_hash: str | None, password: str) -> bool:
    with _HASHING, suppress(VerificationError):
        return password_hash is not None and _HASHER.verify(password_hash, _as_bytes(password))
    return False


def _as_bytes(password: str) -> bytes:
    """The same on every system, whether its keyboard composes accents and Hangul or not."""
    return unicodedata.normalize("NFKC", password).encode("utf-8", "surrogatepass")


def _check_password(password: str) -> None:
    if len(password) not in PASSWORD_CHARS:
        raise Refusal(f"a password should have {PASSWORD_CHARS[0]} to {PASSWORD_CHARS[-1]} characters")


def _wrong() -> Refusal:
    return Refusal("the name or the password is wrong", HTTPStatus.UNAUTHORIZED)


def _network_of(address: str) -> str:
    """One home has a whole /64 of IPv6 addresses, so those count as one."""
    with suppress(ValueError):
        ip = ipaddress.IPv6Address(address)
        return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
    return address
