"""Any sequence of commands, saves, switches and kills loses no saved chart, and keeps notes on the grid."""

from dataclasses import replace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from take0.chart import Grid, save
from take0.charting.sets.files import chart_files, read_chart
from take0.files.disk import write_atomically
from take0.files.errors import Take0Error
from take0.screens.make.editor.screen import EditorScreen
from take0.store.versions import Versions
from tests.builders import chart_of, hold, tap, write_clicks

KEYS = (
    *("1", "up 3", "pageup 2", "ctrl+a w", "ctrl+a m", "ctrl+a delete", "ctrl+a ctrl+c", "ctrl+v"),
    *("ctrl+z", "ctrl+y", "k 5", "k 4", "p", "ctrl+tab", "ctrl+tab", "ctrl+s", "ctrl+s", "ctrl+s"),
    *("ctrl+n enter", "ctrl+n down right enter", "ctrl+delete down enter", "ctrl+h", "ctrl+h down"),
)
NAMES = st.sampled_from(["Easy", "Hard", "hard", "a/b", ""])
MOVES = st.one_of(
    st.tuples(st.just("press"), st.sampled_from(KEYS)),
    st.tuples(st.just("press"), st.sampled_from(KEYS)),
    st.tuples(st.sampled_from(["rename", "save_as"]), NAMES),
    st.tuples(
        st.just("retime"), st.builds(Grid.steady, st.sampled_from([120, 134, 150]), st.integers(0, 40))
    ),
    st.tuples(st.sampled_from(["kill", "kill_in_a_save"]), st.integers(0, 3)),
)


def essence(chart):
    return chart.keys, chart.notes, chart.grid, chart.info.difficulty_name


class Session:
    def __init__(self, driver, studio, folder, monkeypatch):
        self.driver, self.studio, self.folder, self.monkeypatch = driver, studio, folder, monkeypatch
        self.ever_saved = set()

    @property
    def charts(self):
        return self.driver.top.charts

    def settle(self):
        """Take the first choice of whatever is asked."""
        for _ in range(9):
            if not isinstance(self.driver.top, EditorScreen):
                self.driver.press("enter")
        while not isinstance(self.driver.top, EditorScreen):
            self.driver.press("escape")

    def press(self, keys):
        self.driver.press(*keys.split())

    def rename(self, name):
        work = self.charts.current
        work.document.apply("Details", info=replace(work.chart.info, difficulty_name=name))

    def save_as(self, name):
        self.press("ctrl+shift+s enter")
        self.driver.type(name)

    def retime(self, grid):
        self.driver.top.song.set_grid("Tempo", grid)

    def kill(self, _):
        before = {essence(work.chart) for work in self.charts.unsaved}
        for work in self.charts.works:
            work.journal.close(keep=True)
        self.driver.app.pop()
        self.studio.offer_recovery(lambda: self.studio.open_chart(chart_files(self.folder)[0]))
        self.driver.press(*(["enter"] if before else []))
        self.driver.wait()
        assert before <= {essence(work.chart) for work in self.charts.works}

    def kill_in_a_save(self, writes):
        """The disk takes only so many files before the program dies."""
        left = iter(range(writes))

        def write(path, data):
            if next(left, None) is None:
                raise Take0Error("killed")
            write_atomically(path, data)

        with self.monkeypatch.context() as patch:
            patch.setattr("take0.store.versions.write_atomically", write)
            self.press("ctrl+s")
        if not isinstance(self.driver.top, EditorScreen):
            self.press("escape")
        self.kill(None)

    def check(self):
        files = {path: essence(read_chart(path)) for path in chart_files(self.folder)}
        self.ever_saved.update(files.values())
        kept = {
            essence(read_chart(each.path)) for each in Versions(self.studio.paths.versions).of(self.folder)
        }
        assert self.ever_saved <= {*files.values(), *kept}
        for work in self.charts.works:
            chart = work.chart
            assert work.document.unsaved or files[work.files.chart] == essence(chart)
            assert chart.grid == self.charts.current.chart.grid
            times_ms = [time_ms for note in chart.notes for time_ms in (note.time_ms, note.end_ms)]
            assert all(abs(chart.grid.snap(time_ms, 4) - time_ms) <= 0.5 + 1e-6 for time_ms in times_ms)
        assert {work.files.chart for work in self.charts.works} >= set(files)


@settings(max_examples=8, suppress_health_check=list(HealthCheck))
@given(st.lists(MOVES, min_size=8, max_size=16))
def test_no_saved_chart_is_ever_lost(driver, studio, tmp_path_factory, monkeypatch, moves):
    folder = (
        write_clicks(tmp_path_factory.mktemp("song") / "song.wav", length_ms=9000, rate=8000).parent
        / "notedata"
    )
    save(
        chart_of(tap(2000), hold(2500, 3000, 1), tap(3125, 3), difficulty_name="Hard"),
        folder / "4key-Hard.note",
    )
    save(chart_of(tap(2000, 2), difficulty_name="Easy"), folder / "4key-Easy.note")
    driver.drop(folder / "4key-Hard.note")
    session = Session(driver, studio, folder, monkeypatch)
    try:
        session.check()
        for name, value in moves:
            getattr(session, name)(value)
            session.settle()
            session.check()
    finally:
        for editor in [screen for screen in driver.app.screens if isinstance(screen, EditorScreen)]:
            editor.charts.close()
            driver.app.close(editor)
