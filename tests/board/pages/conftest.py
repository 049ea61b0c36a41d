import pytest

from tests.board.pages.discord_mock import DiscordMock
from tests.board.pages.reading import Reader


@pytest.fixture
def reader(board):
    return Reader(board)


@pytest.fixture
def discord():
    with DiscordMock() as discord:
        yield discord
