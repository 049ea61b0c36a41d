"""One open chart, with its song, cover and journal."""

from collections.abc import Callable
from dataclasses import InitVar, dataclass, replace
from pathlib import Path

from take0.audio.keysounds.mix import Mix
from take0.audio.song import Audible, Song
from take0.audio.waveform import Waveform
from take0.chart import Chart
from take0.editing.document import Document
from take0.editing.take import Quantizing
from take0.files.disk import md5_of
from take0.files.errors import Take0Error
from take0.live.track import load_cover
from take0.store.journal import Files, Journal
from take0.store.paths import Paths
from take0.ui.render.picture import Picture

_ROOM_WITHOUT_SONG_MS = 30_000


@dataclass(frozen=True)
class Recording:
    """A song that has been opened for charting."""

    song: Song
    md5: str
    waveform: Waveform
    damage: Take0Error | None = None  # the song's, found while it was opened since that can take a moment

    @classmethod
    def open(cls, path: Path, cache: Path) -> "Recording":
        song = Song.open(path.absolute(), cache)
        return cls(song, md5_of(path), Waveform(song), song.damage)

    def warn_of_damage(self, warn: Callable[[str], object]) -> None:
        if self.damage:
            warn(self.damage.brief)


@dataclass(eq=False)
class Work:
    """A chart that is open in the editor. `target` is where a new one is saved, if not in the library.

    `stamp` is the chart file's state when it was last read or written, to notice changes by others.
    `mix` is a keysounded chart's sound, which `follow_sounds` keeps up with the edits.
    """

    document: Document
    files: Files
    recording: Recording | None
    paths: InitVar[Paths]
    warn: InitVar[Callable[[str], object]]
    target: Path | None = None
    mix: Mix | None = None
    known_cover: InitVar[Picture | None] = None
    on_disk: Chart | None = None  # what its file held then

    def __post_init__(self, paths: Paths, warn: Callable[[str], object], known_cover: Picture | None) -> None:
        document, files = self.document, self.files
        self.quantizing = document.takes[-1].quantizing if document.takes else Quantizing()
        self.stamp = stamp_of(files.chart)
        self._mix_waveform = Waveform(self.mix) if self.mix else None
        self._mixed = document.chart.sounds
        self._next_waveform: Waveform | None = None
        self.cover: Picture = known_cover or load_cover(files.art, files.song, document.chart.info.title)[0]
        self.in_set = [self]  # all the open charts of its song
        self.on_files: Callable[[], object] = lambda: None  # called when it gets another cover or song
        self.journal = Journal(paths.data / "journals", document, files, warn)

    @property
    def chart(self) -> Chart:
        return self.document.chart

    @property
    def title(self) -> str:
        source = self.files.chart or self.files.song
        return self.chart.info.title or (source.stem if source else "Untitled")

    @property
    def song(self) -> Song | None:
        return self.recording.song if self.recording else None

    @property
    def audible(self) -> Audible | None:
        self.follow_sounds()
        return self.mix or self.song

    @property
    def waveform(self) -> Waveform | None:
        return self._mix_waveform or (self.recording.waveform if self.recording else None)

    @property
    def length_ms(self) -> float:
        if (audible := self.mix or self.song) is None:
            return self.chart.end_ms + _ROOM_WITHOUT_SONG_MS
        return max(audible.length_ms, self.chart.end_ms)

    def follow_sounds(self) -> bool:
        """Mix the keysounds again if an edit has moved any. Returns whether the waveform has just changed.

        The old waveform stays until the new one is whole, so that the picture doesn't blink at each edit.
        """
        if self.mix and self.chart.sounds is not self._mixed and self.chart.sounds != self._mixed:
            self.mix = Mix.of(self.mix.bank, self.chart.sounds, self.mix.backing)
            if self._next_waveform:
                self._next_waveform.close()
            self._next_waveform = Waveform(self.mix)
        self._mixed = self.chart.sounds
        if not (self._next_waveform and self._next_waveform.done):
            return False
        self._mix_waveform, self._next_waveform = self._next_waveform, None
        return True

    def set_art(self, path: Path | None) -> Take0Error | None:
        """Use a picture as the cover. Returns the problem, if it can't be used."""
        if path == self.files.art:
            return None
        cover, problem = load_cover(path, self.files.song, self.title)
        if problem is None or path is None:
            self.cover = cover
            self._change_files(self.files._replace(art=path))
            self.on_files()
        return problem

    def set_song(self, recording: Recording) -> None:
        self._use(recording)
        self._change_files(self.files._replace(song=recording.song.path))
        self.on_files()

    def set_mix(self, mix: Mix | None) -> None:
        self._close_mix()
        self.mix, self._mix_waveform = mix, Waveform(mix) if mix else None

    def take_files_of(self, other: "Work") -> None:
        """Use the song and cover of another chart of the set."""
        if other.recording and other.recording is not self.recording:
            self._use(other.recording)
        self.cover = other.cover
        self._change_files(other.files._replace(chart=self.files.chart))

    def leave_file(self) -> None:
        """Become a new chart, so that the next save leaves the file as it is."""
        self.on_disk = self.stamp = None
        self._change_files(self.files._replace(chart=None))

    def mark_saved(self, files: Files, chart: Chart) -> None:
        self.files, self.stamp, self.on_disk = files, stamp_of(files.chart), chart
        self.document.mark_saved()
        self.journal.note_files(files, saved=True)

    def _use(self, recording: Recording) -> None:
        if self.recording:
            self.recording.waveform.close()
        self.recording = recording
        if self.mix:
            self.set_mix(replace(self.mix, backing=recording.song))

    def _change_files(self, files: Files) -> None:
        self.files = files
        self.document.mark_unsaved()
        self.journal.note_files(files)

    def close(self, with_song: bool = True) -> None:
        self.journal.close()
        if self.recording and with_song:
            self.recording.waveform.close()
        self._close_mix()

    def _close_mix(self) -> None:
        if self._mix_waveform:
            self._mix_waveform.close()
        if self._next_waveform:
            self._next_waveform.close()
            self._next_waveform = None


def note_count(count: int) -> str:
    return "1 note" if count == 1 else f"{count:,} notes"


def stamp_of(path: Path | None) -> tuple[int, int] | None:
    try:
        status = path.stat() if path else None
    except OSError:
        return None
    return (status.st_size, status.st_mtime_ns) if status else None
