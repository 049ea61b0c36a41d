"""Routes that take a run."""

import asyncio
from http import HTTPStatus
from weakref import WeakValueDictionary

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from take0.board.api.accounts import Token
from take0.board.board_keys import CRYPT, chart_key, event_key, seed_key, turn_of
from take0.board.judging.judged import CryptFacts, Judged
from take0.board.service import Served, Service
from take0.board.storage import listings, runs, tokens
from take0.board.storage.allowances import MINUTE_MS, Allowance
from take0.board.storage.standings import Place
from take0.board.storage.tokens import Kind
from take0.files.jsonfile import JsonObject

router = APIRouter()
# A player's posts are read and judged one at a time, so that nobody can take all the judges or the memory.
_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def _documented_body(*parts: str) -> JsonObject:
    """For the OpenAPI description. FastAPI must not parse these bodies, because the judges do."""
    properties = {part: {"type": "object"} for part in parts} | {"played_at": {"type": "string"}}
    schema = {"type": "object", "required": parts, "properties": properties}
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


@router.post("/runs", status_code=HTTPStatus.CREATED, openapi_extra=_documented_body("chart", "replay"))
async def post_run(service: Served, token: Token, request: Request) -> JSONResponse:
    return await _take(service, token, request, is_crypt=False)


@router.post("/crypt/runs", status_code=HTTPStatus.CREATED, openapi_extra=_documented_body("replay"))
async def post_crypt_run(service: Served, token: Token, request: Request) -> JSONResponse:
    return await _take(service, token, request, is_crypt=True)


async def _take(service: Service, token: str, request: Request, is_crypt: bool) -> JSONResponse:
    player_id = await run_in_threadpool(_admit, service, token)
    async with _turns.setdefault(player_id, asyncio.Lock()):
        judged = await service.judges.judge(await request.body(), is_crypt)
        return await run_in_threadpool(_store, service, player_id, judged)


def _admit(service: Service, token: str) -> int:
    each_minute = service.options.posts_per_minute
    with service.database.writing() as sql:
        player = tokens.holder(sql, token, Kind.GAME)
        Allowance("posts", str(player.id), 2 * each_minute, MINUTE_MS // each_minute).spend(sql)
        return player.id


def _store(service: Service, player_id: int, judged: Judged) -> JSONResponse:
    """The answer is made only once the run is on the disk."""
    with service.database.writing() as sql:
        run_id, is_new = runs.store(sql, player_id, judged)
        places = listings.places_of(sql, run_id, player_id)
    return JSONResponse(
        _receipt(run_id, judged, places, sql.now_ms), HTTPStatus.CREATED if is_new else HTTPStatus.OK
    )


def _receipt(run_id: int, judged: Judged, places: dict[str, Place], now_ms: int) -> JsonObject:
    facts = judged.facts
    if isinstance(facts, CryptFacts):
        own, by_seed = places.get(CRYPT), places[seed_key(facts.seed)]
        details: JsonObject = {"seed": facts.seed, "floor": facts.floor}
        details |= {"seed_place": by_seed.place, "seed_total": by_seed.total}
    else:
        assert judged.chart
        turn = turn_of(now_ms)
        own, event = places.get(chart_key(judged.chart.hash, facts.ruleset)), places.get(event_key(turn))
        details = {"chart_hash": judged.chart.hash, "ruleset": facts.ruleset}
        details["event"] = event and {"id": turn.event.id, "place": event.place, "total": event.total}
    standing = {"place": own and own.place, "total": own.total if own else 0}
    return {
        "id": run_id,
        "score": judged.score,
        **standing,
        "is_best": bool(own and own.run_id == run_id),
        **details,
    }
