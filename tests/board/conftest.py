import os

import psycopg
import pytest

from tests.board.hosting import Board, scratch_postgres

POSTGRES = os.environ.get("TAKE0_TEST_POSTGRES", "")  # the URL of a server on which tests may make databases


@pytest.fixture(scope="session")
def postgres_url():
    with scratch_postgres(POSTGRES) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'board.sqlite3'}"
    if not POSTGRES:
        pytest.skip("TAKE0_TEST_POSTGRES names no server")
    url = request.getfixturevalue("postgres_url")
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
def board(database_url):
    with Board(database_url) as board:
        yield board
