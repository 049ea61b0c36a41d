"""Bringing a database up to this release's tables, by the Alembic steps in `migrations/versions`."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError

from take0.board.storage.database import Database
from take0.files.errors import Take0Error, blaming

_UPGRADE_LOCK = 0x74616B6530  # any number that all machines agree on


def upgrade(database: Database) -> None:
    """Make the tables, or bring older ones up to date, in one transaction."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if database.is_sqlite:
        with blaming(database.name, "written"):
            Path(database.name).parent.mkdir(parents=True, exist_ok=True)
            if not Path(database.name).exists():
                Path(database.name).touch(mode=0o600)
    try:
        with database.writing() as sql:
            if not database.is_sqlite:
                sql.run("SELECT pg_advisory_xact_lock(:lock)", lock=_UPGRADE_LOCK)
            revision = MigrationContext.configure(sql.connection).get_current_revision()
            if revision is None and inspect(sql.connection).get_table_names():
                raise Take0Error("this database isn't a board's, and isn't empty", database.name)
            if revision and revision not in known:
                raise Take0Error("this database is from a newer version of Take 0", database.name)
            config.attributes["connection"] = sql.connection
            command.upgrade(config, "head")
        if database.is_sqlite:
            database.let_readers_in()
    except DBAPIError as error:
        reason = str(error.orig).splitlines()[0]
        raise Take0Error(f"the database can't be opened ({reason})", database.name) from error
