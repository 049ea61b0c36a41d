"""All that a board holds about one player, as a file for them to keep."""

from collections.abc import Iterator

import msgspec

from take0.board.board_keys import moment_of
from take0.board.storage import listings, tokens
from take0.board.storage.database import Database
from take0.board.storage.players import Player

FORMAT_VERSION = 1
HEADERS = {"Content-Disposition": 'attachment; filename="take0-board-data.json"', "Cache-Control": "no-store"}
_RUNS_AT_ONCE = 20


def takeout_json(database: Database, player: Player) -> Iterator[bytes]:
    """One JSON object in pieces, so that a slow download holds neither much memory nor the database."""
    with database.reading() as sql:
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
    last_id = 0
    while runs := _runs_after(database, player.id, last_id):
        yield (b"," if last_id else b"") + b",".join(runs.values())
        last_id = max(runs)
    yield b"]}"


def _runs_after(database: Database, player_id: int, last_id: int) -> dict[int, bytes]:
    with database.reading() as sql:
        rows = sql.all(
            f"""SELECT {listings.RUN_COLUMNS} FROM runs {listings.SHOWN_PLAYERS}
            WHERE player_id = :player AND runs.id > :last ORDER BY runs.id LIMIT {_RUNS_AT_ONCE}""",
            player=player_id,
            last=last_id,
        )
        return {
            run.id: msgspec.json.encode(
                {
                    "id": run.id,
                    "posted_at": moment_of(run.posted_ms),
                    "score": run.score,
                    "result": run.facts,
                    "chart": listings.chart(sql, run.chart_hash) if run.chart_hash else None,
                    "replay": msgspec.Raw(listings.replay_json(sql, run.id)),
                }
            )
            for run in map(listings.run_of, rows)
        }
