"""The pages that rank players: a chart's, the event's and the crypt's."""

import math
import re
from http import HTTPStatus
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Query, Response

from take0.board.board_keys import CRYPT, chart_key, event_key, moment_of, seed_key, turn_of
from take0.board.judging.lanes import event_chart
from take0.board.pages.covers import bundled_facts
from take0.board.pages.queries import total_of
from take0.board.pages.visit import READ, Visit, Visiting
from take0.board.refusal import Refusal
from take0.board.service import ChartHash
from take0.board.storage import listings
from take0.board.storage.database import Transaction
from take0.board.storage.listings import Entry
from take0.crypt.replay import MAX_SEED
from take0.crypt.reports import daily_seed
from take0.rules.ruleset import CLASSIC, RULESETS

PLACES_ON_A_PAGE = 50

router = APIRouter()
PageNumber = Annotated[int, Query(ge=1, le=10**9)]


class Ranking(NamedTuple):
    """One page of a board. `own` is the visitor's entry, wherever it stands."""

    total: int
    entries: list[Entry]
    own: Entry | None
    page: int

    @property
    def last_page(self) -> int:
        return max(1, page_of(self.total))

    @property
    def own_page(self) -> int | None:
        return page_of(self.own.place) if self.own else None


def page_of(place: int) -> int:
    return math.ceil(place / PLACES_ON_A_PAGE)


def todays_seed(sql: Transaction) -> int:
    return daily_seed(moment_of(sql.now_ms).date())


@router.api_route("/charts/{chart_hash}", methods=READ)
def chart_page(
    visit: Visiting,
    chart_hash: ChartHash,
    ruleset: Literal["classic", "precise"] | None = None,
    page: PageNumber = 1,
) -> Response:
    """Any player can name a chart, so the names are shown only while a best is."""
    chart_hash = chart_hash.lower()
    with visit.service.database.reading() as sql:
        totals = {name: total_of(sql, chart_key(chart_hash, name)) for name in RULESETS}
        played = [name for name, total in totals.items() if total]
        chart = listings.chart(sql, chart_hash) if played else bundled_facts(chart_hash)
        if chart is None:
            raise Refusal("nobody has a score for this chart on this board", HTTPStatus.NOT_FOUND)
        shown: str = ruleset or (played[0] if played else CLASSIC)
        ranking = _ranking(sql, visit, chart_key(chart_hash, shown), page)
    return visit.page(
        "chart.html", chart=chart, totals=totals, ruleset=shown, ranking=ranking, now_ms=sql.now_ms
    )


@router.api_route("/event", methods=READ)
def event_page(visit: Visiting, page: PageNumber = 1) -> Response:
    with visit.service.database.reading() as sql:
        turn = turn_of(sql.now_ms)
        ranking = _ranking(sql, visit, event_key(turn), page)
    return visit.page(
        "event.html",
        turn=turn,
        left=turn.ends - moment_of(sql.now_ms),
        chart=event_chart(turn.event),
        ranking=ranking,
        now_ms=sql.now_ms,
    )


@router.api_route("/crypt", methods=READ)
def crypt_page(visit: Visiting, seed: str = "", page: PageNumber = 1) -> Response:
    with visit.service.database.reading() as sql:
        today = todays_seed(sql)
        shown = _seed_meant(seed, today)
        ranking = _ranking(sql, visit, CRYPT if shown is None else seed_key(shown), page)
        totals = {None: total_of(sql, CRYPT), today: total_of(sql, seed_key(today))}
    return visit.page(
        "crypt.html", seed=shown, today=today, totals=totals, ranking=ranking, now_ms=sql.now_ms
    )


def _seed_meant(typed: str, today: int) -> int | None:
    if re.fullmatch("-?[0-9]{1,16}", typed) and abs(int(typed)) <= MAX_SEED:
        return int(typed)
    if typed not in ("", "today"):
        raise Refusal(f'a seed should be "today", or a whole number up to {MAX_SEED}')
    return today if typed else None


def _ranking(sql: Transaction, visit: Visit, key: str, page: int) -> Ranking:
    name = visit.player.name if visit.player else ""
    board = listings.board_page(sql, key, PLACES_ON_A_PAGE, (page - 1) * PLACES_ON_A_PAGE, name)
    if page > 1 and not board.entries:
        raise Refusal(f"this board has no page {page}", HTTPStatus.NOT_FOUND)
    return Ranking(board.total, board.entries, board.own, page)
