"""What a board's owner can do. Each command returns the sentence to print, and works while the board runs."""

import secrets
from pathlib import Path

from msgspec.structs import replace

from take0.board.accounts import Accounts
from take0.board.board_keys import moment_of
from take0.board.judging.lanes import MAX_TITLE_CHARS
from take0.board.options import Options
from take0.board.storage import listings, players, runs
from take0.board.storage.database import Database, Transaction
from take0.files.disk import replacing
from take0.files.errors import Take0Error
from take0.files.text import clean_line


class Admin:
    def __init__(self, database: Database, options: Options) -> None:
        self._database = database
        self._accounts = Accounts(database, options)

    def list_players(self) -> str:
        with self._database.reading() as sql:
            rows = sql.all(
                """SELECT name, joined_ms, banned_ms, (SELECT count(*) FROM runs WHERE player_id = players.id) AS runs
                FROM players ORDER BY id"""
            )
        lines = [
            f"{moment_of(row.joined_ms):%Y-%m-%d}  {row.runs:6}  {row.name}{' (banned)' if row.banned_ms else ''}"
            for row in rows
        ]
        return "\n".join(["Joined        Runs  Name", *lines]) if lines else "Nobody has signed up yet."

    def remove_run(self, run_id: int) -> str:
        with self._database.writing() as sql:
            runs.remove(sql, run_id)
        return f"Run {run_id} is removed, and can't be posted again."

    def ban(self, name: str) -> str:
        with self._database.writing() as sql:
            player = _named(sql, name)
            runs.set_banned(sql, player.id, True)
        return f"{player.name} is banned. Their runs are hidden until you unban them."

    def unban(self, name: str) -> str:
        with self._database.writing() as sql:
            player = _named(sql, name)
            runs.set_banned(sql, player.id, False)
        return f"{player.name} can play again, and their runs are back."

    def remove_player(self, name: str) -> str:
        with self._database.writing() as sql:
            player = _named(sql, name)
            runs.delete_player(sql, player.id)
        return f"{player.name} and all their runs are deleted."

    def rename(self, name: str, new_name: str) -> str:
        with self._database.writing() as sql:
            player = _named(sql, name)
            players.rename(sql, player.id, new_name)
        return f"{player.name} is now {players.checked_name(new_name)}."

    def reset_password(self, name: str) -> str:
        with self._database.reading() as sql:
            player = _named(sql, name)
        password = secrets.token_hex(8)
        self._accounts.set_password(player.id, password)
        return f"{player.name} is signed out everywhere. The new password is:\n{password}"

    def rename_chart(self, chart_hash: str, **names: str | None) -> str:
        """`names` are fields of the chart. Those that are None stay."""
        changes = {key: clean_line(text)[:MAX_TITLE_CHARS] for key, text in names.items() if text is not None}
        with self._database.writing() as sql:
            if (chart := listings.chart(sql, clean_line(chart_hash).lower())) is None:
                raise Take0Error(f"no run has been posted for a chart with the hash {chart_hash}")
            chart = replace(chart, **changes)
            runs.rename_chart(sql, chart)
        return f"The chart is now {' · '.join(filter(None, (chart.title, chart.artist, chart.difficulty)))}."

    def close_sign_ups(self) -> str:
        with self._database.writing() as sql:
            players.set_sign_ups(sql, False)
        return "Sign-ups are closed. Those who have an account can still sign in."

    def open_sign_ups(self) -> str:
        with self._database.writing() as sql:
            players.set_sign_ups(sql, True)
        return "Sign-ups are open."

    def back_up(self, path: Path) -> str:
        if not self._database.is_sqlite:
            raise Take0Error("back up a PostgreSQL database with pg_dump")
        if path.exists():
            raise Take0Error("a file of this name is there already", path)
        with replacing(path) as scratch:
            scratch.touch()
            scratch.chmod(0o600)  # it holds the hashes of passwords
            self._database.copy_to(scratch)
        return f"The board is backed up in {path}."


def _named(sql: Transaction, name: str) -> players.Player:
    if (player := players.by_name(sql, name)) is None:
        raise Take0Error(f"there is no player named {name}")
    return player
