"""Limits on how often something may be tried. They lie in the database, so all workers share them."""

import hashlib
import math
from http import HTTPStatus
from typing import NamedTuple

from take0.board.refusal import Refusal
from take0.board.storage.database import Transaction

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS

# `whole_ms` is the time at which the allowance is whole again. Each try moves it later.
_SPEND = """INSERT INTO allowances (key, whole_ms) VALUES (:key, :fresh_ms)
    ON CONFLICT (key) DO UPDATE
    SET whole_ms = CASE WHEN allowances.whole_ms > :now_ms THEN allowances.whole_ms + :each_ms ELSE :fresh_ms END
    WHERE allowances.whole_ms <= :latest_ms"""


class Allowance(NamedTuple):
    """`burst` tries at once, and then one each `each_ms`. `what` is plural, and `who` is who is counted."""

    what: str
    who: str
    burst: int
    each_ms: int

    @property
    def _key(self) -> str:
        """Of one length whatever was typed, and not readable in a backup."""
        return hashlib.sha256(ascii((self.what, self.who)).encode()).hexdigest()[:32]

    def spend(self, sql: Transaction) -> None:
        key, now_ms = self._key, sql.now_ms
        latest_ms = now_ms + (self.burst - 1) * self.each_ms
        times = {"now_ms": now_ms, "fresh_ms": now_ms + self.each_ms, "latest_ms": latest_ms}
        if sql.first(f"{_SPEND} RETURNING key", key=key, each_ms=self.each_ms, **times) is None:
            whole_ms = sql.value("SELECT whole_ms FROM allowances WHERE key = :key", key=key)
            wait_s = math.ceil((whole_ms - latest_ms) / 1000)
            cause = f"there have been too many {self.what}; try again in {wait_s} s"
            raise Refusal(cause, HTTPStatus.TOO_MANY_REQUESTS, wait_s)

    def give_back(self, sql: Transaction) -> None:
        change = "UPDATE allowances SET whole_ms = whole_ms - :each_ms WHERE key = :key"
        sql.run(change, each_ms=self.each_ms, key=self._key)


def forget_whole(sql: Transaction) -> None:
    sql.run("DELETE FROM allowances WHERE whole_ms < :then_ms", then_ms=sql.now_ms - HOUR_MS)
