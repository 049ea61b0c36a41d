"""Each player's best on a board, in order, kept so that a place costs little however long the board is.

Counting all who are ahead would read the whole board. So a board is cut into spans of neighbouring bests, each
with its size. A place is the sum of the spans ahead, and a count within one.
"""

from typing import NamedTuple, Self

from take0.board.storage.database import Transaction

LONGEST_SPAN = 1000  # a longer one is cut in two
TOP = -(2**63) + 1  # the `first` of a board's first span, which lies before every position
_RUN_BITS = 38


def position_of(score: int, run_id: int) -> int:
    """One number to sort by: the higher score comes first, and of equals the earlier run."""
    return run_id - (score << _RUN_BITS)


class Place(NamedTuple):
    """Where a player's best stands, from 1, among `total` players."""

    place: int
    total: int
    run_id: int


class Standings(NamedTuple):
    sql: Transaction
    board_id: int

    @classmethod
    def find(cls, sql: Transaction, key: str) -> Self | None:
        board_id = sql.value("SELECT id FROM boards WHERE key = :key", key=key)
        return None if board_id is None else cls(sql, board_id)

    @classmethod
    def locked(cls, sql: Transaction, key: str) -> Self:
        """The board, made if it is new. No other transaction can change it until this one ends."""
        lock = (
            "INSERT INTO boards (key) VALUES (:key) ON CONFLICT (key) DO UPDATE SET key = :key RETURNING id"
        )
        return cls(sql, sql.value(lock, key=key))

    def total(self) -> int:
        return self.sql.value("SELECT sum(size) FROM spans WHERE board_id = :board", board=self.board_id) or 0

    def place_of(self, player_id: int) -> Place | None:
        row = self.sql.first(
            """SELECT run_id,
                (SELECT coalesce(sum(size), 0) FROM spans WHERE board_id = :board AND first < own.first) AS ahead,
                (SELECT sum(size) FROM spans WHERE board_id = :board AND first >= own.first) AS rest,
                (SELECT count(*) FROM bests
                    WHERE board_id = :board AND position BETWEEN own.first AND own.position) AS within
            FROM (SELECT run_id, position,
                    (SELECT max(first) FROM spans WHERE board_id = :board AND first <= position) AS first
                FROM bests WHERE board_id = :board AND player_id = :player LIMIT 1) AS own""",
            board=self.board_id,
            player=player_id,
        )
        return Place(row.ahead + row.within, row.ahead + row.rest, row.run_id) if row else None

    def position_at(self, offset: int) -> int | None:
        """The position of the best that has `offset` others ahead of it."""
        if offset == 0:
            return TOP
        spans = "SELECT first, size FROM spans WHERE board_id = :board ORDER BY first"
        for first, size in self.sql.all(spans, board=self.board_id):
            if offset < size:
                return self._position_in(first, offset)
            offset -= size
        return None

    def offer(self, player_id: int, run_id: int, score: int) -> None:
        """Make a run the player's best, if it is better. The board must be locked."""
        best = self.sql.value(
            "SELECT position FROM bests WHERE board_id = :board AND player_id = :player",
            board=self.board_id,
            player=player_id,
        )
        position = position_of(score, run_id)
        if best is not None:
            if best <= position:
                return
            self.withdraw(player_id)
        self.sql.run(
            "INSERT INTO bests (board_id, player_id, run_id, position) VALUES (:board, :player, :run, :position)",
            board=self.board_id,
            player=player_id,
            run=run_id,
            position=position,
        )
        self._resize_span(position, 1)

    def withdraw(self, player_id: int) -> None:
        """Take the player off the board, which must be locked."""
        gone = "DELETE FROM bests WHERE board_id = :board AND player_id = :player RETURNING position"
        if (position := self.sql.value(gone, board=self.board_id, player=player_id)) is not None:
            self._resize_span(position, -1)

    def _resize_span(self, position: int, change: int) -> None:
        span = self.sql.first(
            """UPDATE spans SET size = size + :change WHERE board_id = :board
            AND first = (SELECT max(first) FROM spans WHERE board_id = :board AND first <= :position)
            RETURNING first, size""",
            board=self.board_id,
            position=position,
            change=change,
        )
        if span is None:
            self._set_span(TOP, 1)
        elif span.size > LONGEST_SPAN:
            half = span.size // 2
            self._set_span(span.first, half)
            self._set_span(self._position_in(span.first, half), span.size - half)
        elif span.size == 0 and span.first != TOP:
            empty = "DELETE FROM spans WHERE board_id = :board AND first = :first"
            self.sql.run(empty, board=self.board_id, first=span.first)

    def _set_span(self, first: int, size: int) -> None:
        self.sql.run(
            """INSERT INTO spans (board_id, first, size) VALUES (:board, :first, :size)
            ON CONFLICT (board_id, first) DO UPDATE SET size = :size""",
            board=self.board_id,
            first=first,
            size=size,
        )

    def _position_in(self, first: int, offset: int) -> int:
        position: int = self.sql.value(
            """SELECT position FROM bests WHERE board_id = :board AND position >= :first
            ORDER BY position LIMIT 1 OFFSET :offset""",
            board=self.board_id,
            first=first,
            offset=offset,
        )
        return position
