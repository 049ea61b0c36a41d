"""Routes that anyone can read: boards and replays."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Depends, Query, Response

from take0 import __version__
from take0.board.board_keys import CRYPT, chart_key, event_key, moment_of, seed_key, turn_of
from take0.board.judging.lanes import event_chart
from take0.board.service import ChartHash, Id, Served
from take0.board.storage import listings, players
from take0.board.storage.database import MAX_ID, Transaction
from take0.board.storage.listings import Entry
from take0.files.jsonfile import JsonObject

MOST_ENTRIES = 100

router = APIRouter()


@dataclass
class Wanted:
    """Which entries of a board. `player` names one whose entry is added as "own", wherever it stands."""

    limit: int
    offset: int
    player: str

    def of(self, sql: Transaction, key: str, **more: object) -> Response:
        page = listings.board_page(sql, key, min(self.limit, MOST_ENTRIES), self.offset, self.player)
        own = page.own and _entry_json(page.own)
        answer = {"total": page.total, "scores": [_entry_json(entry) for entry in page.entries], "own": own}
        return Response(msgspec.json.encode(answer | more), media_type="application/json")


async def _wanted(
    limit: Annotated[int, Query(ge=0)] = 25,
    offset: Annotated[int, Query(ge=0, le=MAX_ID)] = 0,
    player: str = "",
) -> Wanted:
    return Wanted(limit, offset, player)


Entries = Annotated[Wanted, Depends(_wanted)]


@router.get("/health")
def health(service: Served) -> JsonObject:
    with service.database.reading() as sql:
        offers = {"sign_ups": players.are_sign_ups_open(sql), "discord": service.options.has_discord}
    return {"status": "ok", "version": __version__, "name": service.options.name, **offers}


@router.get("/charts/{chart_hash}/scores")
def chart_scores(
    service: Served,
    chart_hash: ChartHash,
    entries: Entries,
    ruleset: Literal["classic", "precise"] = "classic",
) -> Response:
    with service.database.reading() as sql:
        return entries.of(sql, chart_key(chart_hash.lower(), ruleset))


@router.get("/events/current/scores")
def event_scores(service: Served, entries: Entries) -> Response:
    with service.database.reading() as sql:
        turn = turn_of(sql.now_ms)
        about = {"id": turn.event.id, "name": turn.event.name, "chart_hash": event_chart(turn.event).hash}
        return entries.of(sql, event_key(turn), event=about | {"starts": turn.starts, "ends": turn.ends})


@router.get("/crypt/scores")
def crypt_scores(service: Served, entries: Entries, seed: int | None = None) -> Response:
    with service.database.reading() as sql:
        return entries.of(sql, CRYPT if seed is None else seed_key(seed))


@router.get("/runs/{run_id}/replay")
def replay(service: Served, run_id: Id) -> Response:
    with service.database.reading() as sql:
        replay_json = listings.replay_json(sql, run_id)
    download = {"Content-Disposition": f'attachment; filename="take0-run-{run_id}.json"'}
    return Response(replay_json, media_type="application/json", headers=download)


def _entry_json(entry: Entry) -> JsonObject:
    run = entry.run
    head = {"place": entry.place, "name": run.name, "score": run.score, "run_id": run.id}
    return (
        head
        | {"player_id": run.player_id, "posted_at": moment_of(run.posted_ms)}
        | msgspec.structs.asdict(run.facts)
    )
