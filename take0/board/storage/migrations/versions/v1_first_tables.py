"""The first tables. Times are Unix times in ms. A released step never changes: add a new one."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Index, Integer, LargeBinary, Text, UniqueConstraint
from sqlalchemy.types import TypeEngine

revision = "1"
down_revision = None

# SQLite counts up only an INTEGER, which has 64 bits.
_NUMBER = BigInteger().with_variant(Integer(), "sqlite")


def _needed(name: str, kind: TypeEngine[Any] | type[TypeEngine[Any]]) -> Column[Any]:
    return Column(name, kind, nullable=False)


def _id() -> Column[int]:
    return Column("id", _NUMBER, primary_key=True)


def _part_of(table: str, is_key: bool = False) -> Column[int]:
    """A column such as `run_id`, whose row is deleted with that run."""
    owner = ForeignKey(f"{table}s.id", ondelete="CASCADE")
    return Column(f"{table}_id", _NUMBER, owner, nullable=False, primary_key=is_key)


def upgrade() -> None:
    _accounts()
    _runs()
    _boards()


def _accounts() -> None:
    op.create_table(
        "players",
        _id(),
        _needed("name", Text),
        Column("name_key", Text, nullable=False, unique=True),
        _needed("search_text", Text),
        Column("password_hash", Text),
        Column("discord_id", Text, unique=True),
        _needed("joined_ms", _NUMBER),
        Column("banned_ms", _NUMBER),
        sqlite_autoincrement=True,  # a deleted player's address never leads to another's page
    )
    op.create_table(
        "tokens",
        _id(),
        Column("digest", Text, nullable=False, unique=True),
        _part_of("player"),
        _needed("kind", Text),
        _needed("made_ms", _NUMBER),
        Column("ends_ms", _NUMBER),
        Index("tokens_by_player", "player_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "allowances",
        Column("key", Text, primary_key=True),
        _needed("whole_ms", _NUMBER),
        Index("allowances_by_time", "whole_ms"),
    )
    op.create_table("switches", Column("name", Text, primary_key=True))


def _runs() -> None:
    op.create_table(
        "charts",
        Column("hash", Text, primary_key=True),
        *(_needed(name, Text) for name in ("title", "artist", "difficulty", "author", "search_text")),
        *(_needed(name, _NUMBER) for name in ("keys", "notes", "length_ms")),
    )
    op.create_table(
        "runs",
        _id(),
        _part_of("player"),
        Column("chart_hash", Text, ForeignKey("charts.hash")),
        _needed("digest", Text),
        _needed("score", _NUMBER),
        _needed("facts", Text),
        _needed("posted_ms", _NUMBER),
        UniqueConstraint("player_id", "digest"),
        Index("runs_by_player", "player_id", "id"),
        Index("runs_by_chart", "chart_hash"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "replays",
        _part_of("run", is_key=True),
        *(_needed(name, LargeBinary) for name in ("errors", "graph", "replay")),
    )
    op.create_table(
        "marks",
        Column("mark", _NUMBER, primary_key=True),
        _part_of("run", is_key=True),
        Index("marks_by_run", "run_id"),
        sqlite_with_rowid=False,
    )
    op.create_table("removed_runs", _part_of("player", is_key=True), Column("digest", Text, primary_key=True))


def _boards() -> None:
    op.create_table("boards", _id(), Column("key", Text, nullable=False, unique=True))
    op.create_table(
        "entries", _part_of("run", is_key=True), _part_of("board", is_key=True), sqlite_with_rowid=False
    )
    op.create_table(
        "bests",
        Column("player_id", _NUMBER, ForeignKey("players.id"), primary_key=True),
        _part_of("board", is_key=True),
        Column("run_id", _NUMBER, nullable=False),
        _needed("position", _NUMBER),
        Index("bests_in_order", "board_id", "position", unique=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "spans",
        _part_of("board", is_key=True),
        Column("first", _NUMBER, primary_key=True),
        _needed("size", Integer()),
        sqlite_with_rowid=False,
    )
