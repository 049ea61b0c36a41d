import pytest

from take0.online import courier
from take0.online.boards import Boards
from take0.store.paths import Paths
from tests.online.stand_in import StandIn


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(courier, "FIRST_STEP_S", 0)
    monkeypatch.setattr(courier, "FIRST_RETRY_S", 0.002)


@pytest.fixture
def paths(home):
    return Paths.under(home)


@pytest.fixture
def new_board():
    made = []
    yield lambda prefix="": made.append(StandIn(prefix)) or made[-1]
    for board in made:
        board.close()


@pytest.fixture
def board(new_board):
    return new_board()


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def new_window(paths, warnings, board):
    """Makes the service as a window does. Each is closed before the board."""
    made = []
    yield lambda: made.append(Boards(paths, warnings.append)) or made[-1]
    for boards in made:
        boards.close()
