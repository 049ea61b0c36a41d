"""Players and their names."""

import unicodedata
from http import HTTPStatus
from typing import NamedTuple, Self

from sqlalchemy.exc import IntegrityError

from take0.board.refusal import Refusal
from take0.board.storage.database import Transaction
from take0.files.text import clean_line, folded, searchable

MAX_NAME_CHARS = 32
PLAYER_COLUMNS = "players.id, players.name, password_hash, discord_id, joined_ms, banned_ms"
_JOINERS = "\u200c\u200d"  # unseen, but Persian and emoji need them
_BLANKS = "\u034f\u115f\u1160\u2800\ufe0e\ufe0f"  # letters and marks that show as nothing
_SIGN_UPS_CLOSED = "sign-ups closed"


class Player(NamedTuple):
    """One who signed up through Discord has no `password_hash` until they set a password."""

    id: int
    name: str
    password_hash: str | None
    discord_id: str | None
    joined_ms: int
    banned_ms: int | None

    def unless_banned(self) -> Self:
        if self.banned_ms is not None:
            raise Refusal("this board's owner has banned your account", HTTPStatus.FORBIDDEN)
        return self


def checked_name(typed: str) -> str:
    """A name as it is stored and shown. Any script will do."""
    name = " ".join(typed.split())
    if any(unicodedata.category(char) in ("Cc", "Cf", "Cs") and char not in _JOINERS for char in name):
        raise Refusal("a name can't have control characters or invisible ones")
    name = clean_line(name)
    if not name_key(name) or len(name) > MAX_NAME_CHARS:
        raise Refusal(f"a name should have 1 to {MAX_NAME_CHARS} characters")
    return name


def name_key(typed: str) -> str:
    """The form in which two names are the same."""
    seen = (char for char in folded(clean_line(typed)) if char not in _JOINERS + _BLANKS)
    return " ".join("".join(seen).split())


def by_id(sql: Transaction, player_id: int) -> Player | None:
    return _where(sql, "id", player_id)


def by_name(sql: Transaction, typed: str) -> Player | None:
    return _where(sql, "name_key", name_key(typed))


def by_discord_id(sql: Transaction, discord_id: str) -> Player | None:
    return _where(sql, "discord_id", discord_id)


def locked(sql: Transaction, player_id: int) -> Player:
    """The player, whom no other transaction can change or post for until this one ends."""
    lock = f"UPDATE players SET joined_ms = joined_ms WHERE id = :id RETURNING {PLAYER_COLUMNS}"
    if (row := sql.first(lock, id=player_id)) is None:
        raise Refusal("this account has been deleted", HTTPStatus.UNAUTHORIZED)
    return Player(*row)


def add(sql: Transaction, typed: str, password_hash: str | None, discord_id: str | None = None) -> Player:
    check_sign_ups_open(sql)
    name = checked_name(typed)
    row = sql.first(
        f"""INSERT INTO players (name, name_key, search_text, password_hash, discord_id, joined_ms)
        VALUES (:name, :name_key, :search_text, :password_hash, :discord_id, :now_ms)
        ON CONFLICT DO NOTHING RETURNING {PLAYER_COLUMNS}""",
        **_name_values(name),
        password_hash=password_hash,
        discord_id=discord_id,
        now_ms=sql.now_ms,
    )
    if row is None:
        raise _taken(name)
    return Player(*row)


def rename(sql: Transaction, player_id: int, typed: str) -> None:
    name = checked_name(typed)
    change = (
        "UPDATE players SET name = :name, name_key = :name_key, search_text = :search_text WHERE id = :id"
    )
    try:
        sql.run(change, id=player_id, **_name_values(name))
    except IntegrityError as error:
        raise _taken(name) from error


def set_password_hash(sql: Transaction, player_id: int, password_hash: str) -> None:
    sql.run("UPDATE players SET password_hash = :hash WHERE id = :id", hash=password_hash, id=player_id)


def are_sign_ups_open(sql: Transaction) -> bool:
    return sql.first("SELECT 1 FROM switches WHERE name = :name", name=_SIGN_UPS_CLOSED) is None


def check_sign_ups_open(sql: Transaction) -> None:
    if not are_sign_ups_open(sql):
        raise Refusal("this board takes no new players", HTTPStatus.FORBIDDEN)


def set_sign_ups(sql: Transaction, is_open: bool) -> None:
    if is_open:
        sql.run("DELETE FROM switches WHERE name = :name", name=_SIGN_UPS_CLOSED)
    else:
        sql.run("INSERT INTO switches (name) VALUES (:name) ON CONFLICT DO NOTHING", name=_SIGN_UPS_CLOSED)


def _where(sql: Transaction, column: str, value: object) -> Player | None:
    row = sql.first(f"SELECT {PLAYER_COLUMNS} FROM players WHERE {column} = :value", value=value)
    return Player(*row) if row else None


def _name_values(name: str) -> dict[str, str]:
    return {"name": name, "name_key": name_key(name), "search_text": searchable(name)}


def _taken(name: str) -> Refusal:
    return Refusal(f"the name {name} is taken", HTTPStatus.CONFLICT)
