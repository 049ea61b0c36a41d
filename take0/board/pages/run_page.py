"""One run's page."""

from typing import NamedTuple

from fastapi import APIRouter, Response

from take0.board.board_keys import CRYPT, chart_key, event_key, seed_key, turn_of
from take0.board.judging.judged import CryptFacts
from take0.board.pages.boards import page_of
from take0.board.pages.plot import plot_of
from take0.board.pages.visit import READ, Visiting
from take0.board.service import Id
from take0.board.storage import listings
from take0.board.storage.database import Transaction
from take0.board.storage.listings import PostedRun
from take0.board.storage.standings import Place

router = APIRouter()


class Standing(NamedTuple):
    """The player's place on one of the run's boards. An event that is over has no `path`."""

    label: str
    path: str | None
    place: Place


@router.api_route("/runs/{run_id}", methods=READ)
def run_page(visit: Visiting, run_id: Id) -> Response:
    with visit.service.database.reading() as sql:
        run = listings.run(sql, run_id)
        chart = listings.chart(sql, run.chart_hash) if run.chart_hash else None
        graph, standings = listings.graph(sql, run_id), _standings(sql, run)
    return visit.page("run.html", run=run, chart=chart, plot=plot_of(graph, run.facts), standings=standings)


def _standings(sql: Transaction, run: PostedRun) -> list[Standing]:
    facts = run.facts
    boards: dict[str, tuple[str, str | None]]
    if isinstance(facts, CryptFacts):
        boards = {
            CRYPT: ("All time", "/crypt?"),
            seed_key(facts.seed): ("This seed", f"/crypt?seed={facts.seed}&"),
        }
    else:
        turn, chart_path = turn_of(run.posted_ms), f"/charts/{run.chart_hash}?ruleset={facts.ruleset}&"
        boards = {
            chart_key(run.chart_hash or "", facts.ruleset): (f"{facts.ruleset.title()} board", chart_path),
            event_key(turn): (turn.event.name, "/event?" if turn == turn_of(sql.now_ms) else None),
        }
    places = listings.places_of(sql, run.id, run.player_id)
    return [
        Standing(label, path and f"{path}page={page_of(place.place)}", place)
        for key, (label, path) in boards.items()
        if (place := places.get(key))
    ]
