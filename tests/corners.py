"""The way to each screen that a random walk seldom or never finds. Each function is given a driver and a chart."""

import shutil
import time
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from take0.audio.song import Song
from take0.chart import Grid
from take0.charting.drafting import Drafter, hear
from take0.charting.setup import setup_for
from take0.online.viewing import Download
from take0.screens.boards.fetching import FetchingScreen
from take0.screens.crypt.order import CrawlOrder
from take0.screens.make.drafts.readings import ReadingsDialog
from take0.screens.play.course.setup import CourseOrder
from take0.screens.settings.looks import LooksScreen
from take0.screens.sound_wait import SoundWaitScreen
from take0.store.library.catalog import group_songs, read_entry
from take0.store.library.locate import Locator
from take0.ui.widgets.jobs import run_job
from tests.board.people import crawled

TAKEN = Path(__file__).parent / "fixtures" / "v1" / "chart.note"  # it has a take


def stages(driver, chart):
    library = driver.program.library
    library.scan = lambda *_: None
    library.songs = group_songs([read_entry(chart, Locator())])
    driver.app.push(driver.program.course_screen(CourseOrder(stages=3, seed=1)))
    driver.wait()
    driver.press("enter")


def summary(driver, chart):
    stages(driver, chart)
    driver.press("enter", "escape", "backspace")


def ending(driver, _):
    run = crawled()
    driver.app.push(driver.program.crypt_ending_screen(CrawlOrder(run.seed, floors=1), run, 1))


def watched_crawl(driver, _):
    driver.app.push(driver.program.crypt_screen(CrawlOrder(7, script=crawled().replay())))


def best_crawls(driver, _):
    driver.program.profile.crypt.keep(crawled())
    driver.program.open_shelf()
    driver.wait()
    driver.top._show_bests()


def bestiary(driver, _):
    driver.app.push(driver.program.bestiary_screen())


def looks(driver, _):
    driver.app.push(LooksScreen(driver.app, driver.program.preferences, driver.program.lanes))


def quantizing(driver, chart):
    driver.program.studio.open([Path(shutil.copy(TAKEN, chart.parents[2] / "taken.note"))])
    driver.wait()
    driver.press("q")


def readings(driver, chart):
    path = chart.parents[2] / "beat.wav"
    song = Song.open(path, driver.program.paths.cache)
    drafter = Drafter(song, "", setup_for(path, Grid.steady(150), "cp949"), hear(song, lambda _: None))
    driver.app.push(
        ReadingsDialog(driver.app, driver.program.sound, drafter, Grid.steady(75), lambda _: None)
    )


def fetching(driver, _):
    driver.app.push(FetchingScreen(driver.app, Download(1), print))


def saving(driver, _):
    with mock.patch("take0.ui.widgets.jobs._QUIET_S", 0):
        run_job(driver.app, "Saving", lambda _: time.sleep(0.03), lambda _: None, cancellable=False)


def sound_wait(driver, _):
    driver.app.push(SoundWaitScreen(driver.app, SimpleNamespace(reopening=True, waited_s=0), lambda: None))


CORNERS = {
    "StagesScreen": stages,
    "SummaryScreen": summary,
    "EndingScreen": ending,
    "CryptWatchScreen": watched_crawl,
    "BestsScreen": best_crawls,
    "BestiaryScreen": bestiary,
    "LooksScreen": looks,
    "QuantizeDialog": quantizing,
    "ReadingsDialog": readings,
    "FetchingScreen": fetching,
    "_CommittedScreen": saving,
    "SoundWaitScreen": sound_wait,
}
