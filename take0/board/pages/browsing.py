"""The pages that lead to the others: recent runs, a player's, search, and how to join."""

from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response

from take0.board.board_keys import event_key, moment_of, seed_key, turn_of
from take0.board.judging.lanes import event_chart
from take0.board.pages import queries
from take0.board.pages.boards import todays_seed
from take0.board.pages.queries import MAX_SEARCH_CHARS, MOST_FOUND
from take0.board.pages.visit import READ, Visiting
from take0.board.refusal import Refusal
from take0.board.service import Id
from take0.board.storage import listings, players
from take0.board.storage.database import MAX_ID
from take0.files.text import clean_line

_LEADERS = 3

router = APIRouter()
Before = Annotated[int, Query(ge=0, le=MAX_ID)]  # a run's id; only older runs are listed


@router.api_route("/", methods=READ)
def home_page(visit: Visiting, before: Before = MAX_ID) -> Response:
    with visit.service.database.reading() as sql:
        turn = turn_of(sql.now_ms)
        recent = queries.recent_runs(sql, before)
        event = listings.board_page(sql, event_key(turn), _LEADERS)
        crypt = listings.board_page(sql, seed_key(todays_seed(sql)), _LEADERS)
    return visit.page(
        "home.html",
        recent=recent,
        is_newest=before == MAX_ID,
        turn=turn,
        left=turn.ends - moment_of(sql.now_ms),
        event_chart=event_chart(turn.event),
        event=event,
        crypt=crypt,
        now_ms=sql.now_ms,
    )


@router.api_route("/players/{player_id}", methods=READ)
def player_page(
    visit: Visiting, player_id: Id, show: Literal["bests", "runs"] = "bests", before: Before = MAX_ID
) -> Response:
    with visit.service.database.reading() as sql:
        player = players.by_id(sql, player_id)
        if player is None or player.banned_ms is not None:
            raise Refusal(f"there is no player {player_id} on this board", HTTPStatus.NOT_FOUND)
        listed = (queries.bests_of if show == "bests" else queries.runs_of)(sql, player_id, before)
    return visit.page(
        "player.html", player=player, show=show, listed=listed, is_newest=before == MAX_ID, now_ms=sql.now_ms
    )


@router.api_route("/search", methods=READ)
def search_page(visit: Visiting, q: str = "") -> Response:
    if len(typed := clean_line(q)) > MAX_SEARCH_CHARS:
        raise Refusal(f"a search can have at most {MAX_SEARCH_CHARS} characters")
    with visit.service.database.reading() as sql:
        found_players, charts = queries.find_players(sql, typed), queries.find_charts(sql, typed)
    return visit.page(
        "search.html",
        typed=typed,
        players=found_players[:MOST_FOUND],
        charts=charts[:MOST_FOUND],
        has_more=max(len(found_players), len(charts)) > MOST_FOUND,
    )


@router.api_route("/join", methods=READ)
def join_page(visit: Visiting) -> Response:
    with visit.service.database.reading() as sql:
        is_open = players.are_sign_ups_open(sql)
    return visit.page("join.html", is_open=is_open)
