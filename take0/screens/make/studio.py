"""Opening things in take0-make: a song to set up, a chart to edit, work that a crash left behind."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from take0.audio.keysounds.mix import Mix
from take0.audio.song import Song, song_problem
from take0.chart import Chart
from take0.charting.drafting import Drafter
from take0.charting.sets.files import CHART_SUFFIXES, chart_files, chart_for_song, read_chart, readable
from take0.charting.sets.model import ChartSet, label_of
from take0.charting.setup import Setup, new_chart, setup_for
from take0.charting.work import Recording, Work, note_count, stamp_of
from take0.editing.document import Document
from take0.editing.records import document_from
from take0.editing.take import Punch, Take
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.files.names import PICTURE_SUFFIXES, suffix_of
from take0.formats.sources import CONVERTED_SUFFIXES
from take0.live.sound import Sound
from take0.live.track import load_mix
from take0.screens.lanes import LaneSetup
from take0.screens.make.drafts.offer import DraftOffer
from take0.screens.make.editor.cursor import Cursor
from take0.screens.make.editor.note_commands import Clipboard
from take0.screens.make.editor.saving import Saver
from take0.screens.make.editor.screen import EditorScreen
from take0.screens.make.editor.sets.commands import SetCommands
from take0.screens.make.editor.song_commands import SongCommands
from take0.screens.make.setup.screen import SetupAction, SetupScreen
from take0.screens.make.transfer import ReportScreen
from take0.screens.navigator import Navigator, OnChart
from take0.screens.ruleset_offer import offer_precise
from take0.store.journal import Files, Recovered, discard, recoverable
from take0.store.library.catalog import audio_key
from take0.store.library.converting import Report, convert
from take0.store.library.locate import Locator
from take0.store.paths import Paths
from take0.store.profile import Profile
from take0.store.recent import recent_songs
from take0.store.settings.preferences import Preferences
from take0.ui import theme
from take0.ui.app import App
from take0.ui.input.bindings import Menu, SetUp
from take0.ui.widgets.dialog import Choice, Dialog
from take0.ui.widgets.jobs import Progress, run_job

OnEditor = Callable[[EditorScreen], object]


def _foreign(paths: list[Path]) -> list[Path]:
    return [path for path in paths if suffix_of(path) in CONVERTED_SUFFIXES or os.path.isdir(path)]


def _latest_set(journals: Iterable[Recovered]) -> list[Recovered]:
    """The latest unsaved chart, and those that were open with it."""
    found = list(journals)
    return [each for each in found if each is found[0] or (each.set_id and each.set_id == found[0].set_id)]


@dataclass
class Studio:
    app: App
    sound: Sound
    preferences: Preferences
    lanes: LaneSetup
    profile: Profile
    paths: Paths
    go: Navigator
    clipboard: Clipboard = field(default_factory=Clipboard)  # one for every chart and song

    def open(self, paths: list[Path]) -> None:
        """Open a chart, a song's folder, other games' files, or a song with perhaps its cover."""
        pictures = [path.absolute() for path in paths if suffix_of(path) in PICTURE_SUFFIXES]
        others = [path.absolute() for path in paths if suffix_of(path) not in PICTURE_SUFFIXES]
        if not others:
            self.app.warn("Choose the song first, then drop its cover.")
        elif len(others) == 1 and (charts := chart_files(others[0])):
            self.open_chart(charts[0], listed=True)
        elif foreign := _foreign(others):
            self._import(foreign, self._report_for_editing)
        elif suffix_of(others[0]) in CHART_SUFFIXES:
            self.open_chart(others[0])
        else:
            self.open_song(others[0], partial(self._open_or_set_up, art=next(iter(pictures), None)))

    def take_in(self, paths: list[Path], keys: int, show: OnChart, play: OnChart) -> None:
        """Import or draft what is dropped on song select."""
        if foreign := _foreign(paths):
            self._import(foreign, partial(self._report_for_playing, show, play))
            return
        song = next((path for path in paths if suffix_of(path) not in PICTURE_SUFFIXES), paths[0])
        offer = DraftOffer(
            self.app, self.sound, self.profile, self.paths.songs, keys, show, play, partial(self.open, [song])
        )

        def listen(progress: Progress) -> Drafter:
            opened, md5 = Song.open(song, self.paths.cache), md5_of(song)
            if opened.damage:
                self.app.warn(opened.damage.brief)
            setup = setup_for(song, self.profile.tempos.get(md5), self.preferences.code_page)
            return Drafter.listening(opened, md5, setup, progress)

        run_job(self.app, f"Listening to {song.name}", listen, offer.heard)

    def _report_for_editing(self, report: Report) -> None:
        self.app.push(ReportScreen(self.app, report, "Edit", self.open_chart))

    def _report_for_playing(self, show: OnChart, play: OnChart, report: Report) -> None:
        if report.converted:
            show(report.converted[0].path)
        self.app.push(ReportScreen(self.app, report, "Play", play))
        if report.converted:
            offer_precise(self.app, self.preferences)

    def _import(self, paths: list[Path], then: Callable[[Report], object]) -> None:
        """Convert into the library."""
        played = set(self.profile.runs.last_played())
        check = partial(song_problem, cache=self.paths.cache)
        work = partial(
            convert,
            paths,
            self.paths.songs,
            code_page=self.preferences.code_page,
            played=played,
            song_problem=check,
        )
        run_job(self.app, "Importing", work, then)

    def open_song(self, path: Path, then: Callable[[Recording, Setup], object]) -> None:
        tempos = self.profile.tempos

        def prepare(_: object) -> tuple[Recording, Setup]:
            recording = Recording.open(path, self.paths.cache)
            recording.warn_of_damage(self.app.warn)
            return recording, setup_for(path, tempos.get(recording.md5), self.preferences.code_page)

        run_job(self.app, "Opening the song", prepare, lambda ready: then(*ready))

    def open_chart(self, path: Path, listed: bool = False, art: Path | None = None) -> None:
        """Open a chart with the others of its song. If `listed`, the charter first chooses among them."""
        picked, path = self.profile.song_files, path.absolute()

        def prepare(_: object) -> ChartSet:
            chart, locator = read_chart(path), Locator()
            song = locator.song(path, chart.info) or picked.get(audio_key(chart.info, path))
            work = self._work_on(document_from(chart), Files(song, locator.art(path, chart.info), path))
            work.on_disk = chart
            charts = ChartSet(work, self.paths, self.app.warn)
            charts.load_siblings(path, chart)
            charts.note_recent()
            return charts

        def edit(charts: ChartSet) -> None:
            editor = self.edit(charts)
            if art:
                editor.on_drop([art])
            if listed:
                editor.sets.list_charts()

        run_job(self.app, "Opening the chart", prepare, edit)

    def edit(self, charts: ChartSet) -> EditorScreen:
        work = charts.current
        cursor = Cursor(self.app, self.sound, work)
        song = SongCommands(
            self.app, self.sound, self.lanes, self.profile, self.paths, self.go, charts, work, cursor
        )

        editor: EditorScreen

        def show(work: Work) -> None:
            nonlocal editor
            charts.show(work)
            if work is not editor.work:
                editor = self._switch(editor, work)

        saver = Saver(self.app, self.profile, charts)
        sets = SetCommands(self.app, charts, saver, self.clipboard, show, lambda: editor.song.ask_draft())
        editor = EditorScreen(song, sets, self.open)
        self.app.push(editor)
        return editor

    def _switch(self, old: EditorScreen, work: Work) -> EditorScreen:
        """Put an editor for another chart of the set in place of `old`, at the same place in the song."""
        old.cursor.stop()
        cursor = old.cursor.for_work(work)
        editor = EditorScreen(replace(old.song, work=work, cursor=cursor), old.sets, self.open)
        editor.timeline.strip.shows_spectrogram = old.timeline.strip.shows_spectrogram
        self.app.replace(editor)
        if work.chart.sounds and not work.mix and (path := work.files.chart or old.charts.home):
            run_job(
                self.app, "Loading the sounds", lambda _: self._mix(work.chart, path, work.song), work.set_mix
            )
        return editor

    def begin(self, recording: Recording, setup: Setup, target: Path | None = None) -> EditorScreen:
        """Open an empty chart in the editor. It will be saved to `target`, or else in the library."""
        self._remember(recording, setup)
        files = Files(recording.song.path, setup.art_path)
        document = Document(new_chart(setup, recording.md5))
        work = Work(document, files, recording, self.paths, self.app.warn, target)
        work.quantizing = setup.quantizing
        return self.edit(ChartSet(work, self.paths, self.app.warn))

    def record(
        self, recording: Recording, setup: Setup, then: OnEditor | None = None, target: Path | None = None
    ) -> Work:
        """Open an empty chart, and at once record a take of the whole song."""
        editor = self.begin(recording, setup, target)
        take = Take((), Punch(tuple(range(setup.keys))), setup.quantizing)
        editor.song.record(take, then=(lambda _: then(editor)) if then else None)
        return editor.work

    def offer_recovery(self, otherwise: Callable[[], object] = lambda: None) -> None:
        found = _latest_set(recoverable(self.paths.data / "journals"))
        if not found:
            otherwise()
            return

        def throw_away() -> None:
            for each in found:
                discard(each.journal)
            self.offer_recovery(otherwise)

        charts = [each.document.chart for each in found]
        name = charts[0].info.title or "A chart"
        details = "; ".join(f"{label_of(chart)}, {note_count(len(chart.notes))}" for chart in charts)
        message = f"{name} ({details}) wasn't saved when the editor last closed."
        choices = [
            Choice("Get it back", partial(self._recover, found)),
            Choice("Ask me next time", otherwise, Menu.BACK),
            Choice("Discard it", throw_away),
        ]
        self.app.push(Dialog(self.app, "Unsaved work found", message, choices, theme.GOLD))

    def _recover(self, found: list[Recovered]) -> None:
        def prepare(_: object) -> ChartSet:
            first, *others = found
            charts = ChartSet(self._work_on(first.document, first.files), self.paths, self.app.warn)
            works = [charts.current, *(charts.add(each.document, each.files) for each in others)]
            for work, each in zip(works, found, strict=True):
                work.document.selection = frozenset()
                journalled = stamp_of(each.journal)
                if work.stamp and journalled and work.stamp[1] > journalled[1]:
                    work.stamp = None  # the chart was written after the crash, so saving over it asks first
                if work.journal.healthy:  # else the old journal is still the only copy
                    discard(each.journal)
                for _, chart in readable(filter(None, [work.files.chart])):
                    work.on_disk = chart
            homes = (each.files.chart or each.home for each in found)
            if home := next(filter(None, homes), None):
                charts.load_siblings(home, dict(readable([home])).get(home, charts.current.chart))
            return charts

        run_job(self.app, "Recovering", prepare, self.edit)

    def _work_on(self, document: Document, files: Files) -> Work:
        recording = None
        try:
            recording = Recording.open(files.song, self.paths.cache) if files.song else None
        except Take0Error as error:
            self.app.warn(error.brief)
        if recording:
            recording.warn_of_damage(self.app.warn)
        if recording and document.chart.info.song_hash.lower() not in ("", recording.md5):
            self.app.warn("The song isn't the file that this chart was made for, so it may be out of sync.")
        song = recording.song if recording else None
        mix = self._mix(document.chart, files.chart, song) if files.chart else None
        return Work(document, files, recording, self.paths, self.app.warn, mix=mix)

    def _mix(self, chart: Chart, path: Path, song: Song | None) -> Mix | None:
        mix, problem = load_mix(chart, path, self.paths.cache, song)
        if problem:
            self.app.warn(problem.brief)
        return mix

    def _open_or_set_up(self, recording: Recording, setup: Setup, art: Path | None) -> None:
        """Show the song's charts, if it has any."""
        recent = [
            Path(song.chart) for song in recent_songs(self.paths.data) if song.song_hash == recording.md5
        ]

        def find(_: object) -> Path | None:
            return chart_for_song(recording.song.path, recording.md5, self.paths.songs, recent)

        def go_on(chart: Path | None) -> None:
            if chart:
                recording.waveform.close()
                self.open_chart(chart, listed=True, art=art)
            else:
                self._set_up(recording, setup, art)

        run_job(self.app, "Opening the song", find, go_on)

    def _set_up(self, recording: Recording, setup: Setup, art: Path | None) -> None:
        def cancel(setup: Setup) -> None:
            self._remember(recording, setup)
            recording.waveform.close()

        actions = [
            SetupAction("Record", SetUp.RECORD, partial(self.record, recording)),
            SetupAction("Draft", SetUp.DRAFT, lambda setup: self.begin(recording, setup).song.ask_draft()),
            SetupAction("Edit", SetUp.EDIT, partial(self.begin, recording)),
        ]
        setup = replace(setup, art_path=art or setup.art_path)
        screen = SetupScreen(self.app, self.sound, self.paths, recording, setup, actions, on_cancel=cancel)
        self.app.push(screen)

    def _remember(self, recording: Recording, setup: Setup) -> None:
        if setup.tempo_source in ("tapped", "set"):
            self.profile.tempos[recording.md5] = setup.grid
