"""All that a board holds about one player, as a file for them to keep."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec

from take0.board.board_keys import moment_of
from take0.board.refusal import Refusal
from take0.board.storage import listings, tokens
from take0.board.storage.database import Database
from take0.board.storage.players import Player

FORMAT_VERSION = 1
HEADERS = {"Content-Disposition": 'attachment; filename="take0-board-data.json"', "Cache-Control": "no-store"}


def takeout_json(database: Database, player: Player) -> Iterator[bytes]:
    """One JSON object in pieces, so that a slow download holds neither much memory nor the database."""
    with database.reading() as sql:
        run_ids = sorted(row.id for row in sql.all("SELECT id FROM runs WHERE player_id = :id", id=player.id))
        sign_ins = [
            {"kind": token.kind, "at": moment_of(token.made_ms)} for token in tokens.tokens_of(sql, player.id)
        ]
    head = {
        "version": FORMAT_VERSION,
        "name": player.name,
        "joined_at": moment_of(player.joined_ms),
        "discord_id": player.discord_id,
        "sign_ins": sign_ins,
    }
    yield msgspec.json.encode(head).removesuffix(b"}") + b',"runs":['
    separator = b""
    for run_id in run_ids:
        with suppress(Refusal):  # it has been removed meanwhile
            yield separator + _run_json(database, run_id)
            separator = b","
    yield b"]}"


def _run_json(database: Database, run_id: int) -> bytes:
    with database.reading() as sql:
        run = listings.run(sql, run_id)
        fields = {
            "id": run.id,
            "posted_at": moment_of(run.posted_ms),
            "score": run.score,
            "result": run.facts,
            "chart": listings.chart(sql, run.chart_hash) if run.chart_hash else None,
            "replay": msgspec.Raw(listings.replay_json(sql, run.id)),
        }
    return msgspec.json.encode(fields)
