"""The secrets that stand for a signed-in player. Only their hashes are stored."""

import hashlib
import secrets
from enum import StrEnum
from http import HTTPStatus
from typing import NamedTuple

from take0.board.refusal import Refusal
from take0.board.storage.allowances import HOUR_MS, MINUTE_MS
from take0.board.storage.database import Transaction
from take0.board.storage.players import PLAYER_COLUMNS, Player

MAX_TOKENS = 50  # of one player; a new one pushes out the oldest
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


class Kind(StrEnum):
    GAME = "game"
    BROWSER = "browser"
    CODE = "code"  # typed once into the game, in place of a password


LIFE_MS = {Kind.BROWSER: 30 * 24 * HOUR_MS, Kind.CODE: 10 * MINUTE_MS}


class Token(NamedTuple):
    id: int
    kind: Kind
    made_ms: int


def issue(sql: Transaction, player_id: int, kind: Kind) -> str:
    secret = _new_code() if kind is Kind.CODE else secrets.token_urlsafe(32)
    for old in tokens_of(sql, player_id)[MAX_TOKENS - 1 :]:
        revoke(sql, player_id, old.id)
    sql.run(
        "DELETE FROM tokens WHERE player_id = :id AND ends_ms <= :now_ms", id=player_id, now_ms=sql.now_ms
    )
    sql.run(
        """INSERT INTO tokens (digest, player_id, kind, made_ms, ends_ms)
        VALUES (:digest, :id, :kind, :now_ms, :ends_ms)""",
        digest=_digest(secret),
        id=player_id,
        kind=kind.value,
        now_ms=sql.now_ms,
        ends_ms=sql.now_ms + LIFE_MS[kind] if kind in LIFE_MS else None,
    )
    return secret


def holder(sql: Transaction, secret: str, kind: Kind) -> Player:
    """The player whom a token stands for. Raises Refusal if there is none, or they are banned."""
    row = sql.first(
        f"""SELECT {PLAYER_COLUMNS} FROM tokens JOIN players ON players.id = player_id
        WHERE digest = :digest AND kind = :kind AND (ends_ms IS NULL OR ends_ms > :now_ms)""",
        digest=_digest(secret),
        kind=kind.value,
        now_ms=sql.now_ms,
    )
    if row is None:
        raise Refusal("you aren't signed in to this board, or have been signed out", HTTPStatus.UNAUTHORIZED)
    return Player(*row).unless_banned()


def id_of(sql: Transaction, secret: str) -> int | None:
    token_id: int | None = sql.value("SELECT id FROM tokens WHERE digest = :digest", digest=_digest(secret))
    return token_id


def use_code(sql: Transaction, player_id: int, typed: str) -> bool:
    """Whether `typed` is a code of this player's. If so, it is used up."""
    used = (
        "DELETE FROM tokens WHERE digest = :digest AND player_id = :id AND kind = :kind AND ends_ms > :now_ms"
    )
    digest = _digest(typed.strip().lower())
    return sql.run(used, digest=digest, id=player_id, kind=Kind.CODE.value, now_ms=sql.now_ms) > 0


def tokens_of(sql: Transaction, player_id: int) -> list[Token]:
    """Those that still work, the newest first."""
    rows = sql.all(
        """SELECT id, kind, made_ms FROM tokens
        WHERE player_id = :id AND (ends_ms IS NULL OR ends_ms > :now_ms) ORDER BY id DESC""",
        id=player_id,
        now_ms=sql.now_ms,
    )
    return [Token(row.id, Kind(row.kind), row.made_ms) for row in rows]


def revoke(sql: Transaction, player_id: int, token_id: int) -> None:
    sql.run("DELETE FROM tokens WHERE player_id = :player_id AND id = :id", player_id=player_id, id=token_id)


def revoke_secret(sql: Transaction, secret: str) -> None:
    sql.run("DELETE FROM tokens WHERE digest = :digest", digest=_digest(secret))


def revoke_all(sql: Transaction, player_id: int) -> None:
    sql.run("DELETE FROM tokens WHERE player_id = :id", id=player_id)


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(3))


def _digest(secret: str) -> str:
    """A quick hash is enough, since a token is random and can't be guessed from a list."""
    return hashlib.sha256(secret.encode("utf-8", "surrogatepass")).hexdigest()
