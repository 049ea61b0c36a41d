import os
import uuid

import psycopg
import pytest
from sqlalchemy import make_url

from tests.board.hosting import Board

POSTGRES = os.environ.get("TAKE0_TEST_POSTGRES", "")  # the URL of a server on which tests may make databases


@pytest.fixture(scope="session")
def postgres_url():
    name = f"take0_test_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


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
