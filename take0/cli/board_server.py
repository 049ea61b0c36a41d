"""take0-board."""

import argparse
import os
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from take0.board.options import Options
from take0.cli.program import new_parser, run_program, warn
from take0.files.errors import Take0Error
from take0.files.text import clean_line
from take0.store.paths import Paths

_DEFAULTS = Options(database="")
_MOST_JUDGES = 8  # of one worker, which can't store runs faster than that many judge them
_PLAYER_COMMANDS = {
    "ban": "hide a player's runs, and take no more from them",
    "unban": "undo a ban",
    "remove-player": "delete a player and all their runs",
    "rename": "give a player another name",
    "reset-password": "print a new password for a player, and sign them out everywhere",
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = new_parser("take0-board", "Run a score board for your friends or your club.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _add_serve(commands.add_parser("serve", help="serve the board until Ctrl+C"))
    _add_admin(commands.add_parser("admin", help="look after runs, players and backups"))
    return run_program(parser, _run, argv)


def _add_serve(serve: argparse.ArgumentParser) -> None:
    serve.add_argument("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other machines in")
    serve.add_argument(
        "--port", type=_whole_from(0, 65535), default=8000, metavar="P", help="8000 unless told"
    )
    _add_database(serve)
    serve.add_argument(
        "--workers", type=_whole_from(1, 64), default=1, metavar="N", help="processes that answer"
    )
    serve.add_argument("--name", default=_DEFAULTS.name, help="the name on the board's pages")
    serve.add_argument(
        "--public-url", type=_web_address, default="", metavar="URL", help="the address that players use"
    )
    for flag, default, about in (
        ("--posts-per-minute", _DEFAULTS.posts_per_minute, "for each player"),
        ("--sign-ups-per-hour", _DEFAULTS.sign_ups_per_hour, "for each IP address"),
    ):
        about = f"{about}, with twice as many at once; {default} unless told"
        serve.add_argument(flag, type=_whole_from(1, 60_000), default=default, metavar="N", help=about)


def _add_admin(admin: argparse.ArgumentParser) -> None:
    """Each command is the method of `Admin` with its name, and its arguments are that method's."""
    _add_database(admin)
    commands = admin.add_subparsers(dest="task", metavar="COMMAND", required=True)

    def command(name: str, about: str) -> argparse.ArgumentParser:
        _add_database(parser := commands.add_parser(name, help=about))
        return parser

    command("list-players", "list the players")
    command("remove-run", "remove a run for good").add_argument(
        "run_id", type=_whole_from(1, 2**62), metavar="ID"
    )
    for name, about in _PLAYER_COMMANDS.items():
        command(name, about).add_argument("name", metavar="NAME")
    commands.choices["rename"].add_argument("new_name", metavar="NEW_NAME")
    chart = command("rename-chart", "change the names that a chart's first poster gave it")
    chart.add_argument("chart_hash", metavar="HASH")
    for field in ("title", "artist", "difficulty", "author"):
        chart.add_argument(f"--{field}", metavar="TEXT")
    command("close-sign-ups", "take no new players")
    command("open-sign-ups", "take new players again")
    command("back-up", "copy an SQLite board to a new file").add_argument("path", type=Path, metavar="FILE")


def _add_database(parser: argparse.ArgumentParser) -> None:
    about = "an SQLite file, or postgresql://USER@HOST/NAME; else TAKE0_BOARD_DATABASE, or a file in the data folder"
    parser.add_argument("--database", default=argparse.SUPPRESS, metavar="URL", help=about)


def _whole_from(low: int, high: int) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not (text.strip().isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"{text} is not a whole number from {low} to {high}")
        return int(text)

    return whole


def _web_address(text: str) -> str:
    parts = urlsplit(text.strip())
    if text and (parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment):
        raise argparse.ArgumentTypeError(f"it should look like https://scores.example.org, not {text}")
    return parts.geturl().rstrip("/")


def _run(arguments: argparse.Namespace) -> int:
    values = vars(arguments)
    usual = os.environ.get("TAKE0_BOARD_DATABASE") or str(Paths.from_environment().data / "board.sqlite3")
    database = values.pop("database", usual)
    try:
        if values.pop("command") == "serve":
            _serve(database, arguments)
        else:
            _admin(database, values.pop("task"), values)
    except ModuleNotFoundError as error:
        install = 'pip install ".[board]"'
        raise Take0Error(f"a board needs {error.name}. In Take 0's folder, run: {install}") from error
    return 0


def _serve(url: str, arguments: argparse.Namespace) -> None:
    from take0.board import server
    from take0.board.storage.database import Database
    from take0.board.storage.schema import upgrade

    options = Options(
        database=url,
        name=clean_line(arguments.name) or _DEFAULTS.name,
        public_url=arguments.public_url,
        judges=max(1, min(_MOST_JUDGES, (os.cpu_count() or 1) // arguments.workers)),
        posts_per_minute=arguments.posts_per_minute,
        sign_ups_per_hour=arguments.sign_ups_per_hour,
        discord_client_id=os.environ.get("TAKE0_DISCORD_CLIENT_ID", "").strip(),
        discord_client_secret=os.environ.get("TAKE0_DISCORD_CLIENT_SECRET", "").strip(),
    )
    if (options.discord_client_id or options.discord_client_secret) and not options.has_discord:
        raise Take0Error(
            "Discord needs TAKE0_DISCORD_CLIENT_ID, TAKE0_DISCORD_CLIENT_SECRET and --public-url"
        )
    host, port = arguments.host, server.free_port(arguments.host, arguments.port)
    with closing(Database(url)) as database:
        upgrade(database)
    address = f"[{host}]" if ":" in host else host
    print(f"The board is at http://{address}:{port}\nIts data is in {database.name}", flush=True)
    if host not in ("127.0.0.1", "localhost", "::1") and not options.public_url.startswith("https:"):
        warn("Passwords from other machines cross the network as plain text, unless you put HTTPS in front.")
    server.serve(options, host, port, arguments.workers)


def _admin(url: str, task: str, values: dict[str, object]) -> None:
    from take0.board.admin import Admin
    from take0.board.failures import DATABASE_TROUBLE
    from take0.board.storage.database import Database
    from take0.board.storage.schema import upgrade

    with closing(Database(url)) as database:
        if database.is_sqlite and not os.path.isfile(database.name):
            raise Take0Error("there is no board here; name its file with --database", database.name)
        upgrade(database)
        try:
            print(getattr(Admin(database, Options(database=url)), task.replace("-", "_"))(**values))
        except DATABASE_TROUBLE as error:
            raise Take0Error(
                f"the database failed ({getattr(error, 'orig', error)})", database.name
            ) from error


if __name__ == "__main__":
    raise SystemExit(main())
