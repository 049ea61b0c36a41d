import pytest

from take0.screens.make.home import HomeScreen
from tests.builders import chart_of, hold, tap
from tests.windowed import song_folder


@pytest.fixture
def studio(driver):
    studio = driver.program.studio
    driver.app.push(HomeScreen(studio))
    return studio


@pytest.fixture
def editor(driver, studio, tmp_path):
    driver.drop(song_folder(tmp_path / "A - B", chart_of(tap(500), hold(1000, 1500, 1)), 6000))
    return driver.top
