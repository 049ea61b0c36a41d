"""From a bare song to drafted charts, with no window."""

from dataclasses import dataclass, replace
from pathlib import Path

from take0.analysis.draft.notes import DraftListener, DraftOptions, Hearing, draft_notes, loudest_part_ms
from take0.analysis.tempo.finder import TempoEstimate, TempoListener
from take0.audio.song import Song
from take0.chart import Chart
from take0.charting.setup import Setup, new_chart
from take0.charting.song_tempo import Progress, listen
from take0.files.errors import Take0Error
from take0.store.library.song_folders import chart_name, copy_beside, folder_for, keep_chart, song_name


def hear(song: Song, progress: Progress) -> Hearing:
    listener = DraftListener()
    listen(song, progress, listener)
    return listener.finish()


def tuned(setup: Setup, listener: TempoListener) -> tuple[Setup, TempoEstimate]:
    """Give `setup` the tempo that was heard. A tempo that it already has is a hint."""
    estimate = listener.estimate(setup.tempo.bpm if setup.tempo_source else None)
    if estimate.bpm:
        setup = replace(setup, tempo=estimate.tempo, tempo_source="detected")
    return setup, estimate


@dataclass(frozen=True)
class Drafter:
    """A song that has been heard, ready to draft charts from. `doubt` says why its tempo can't be trusted."""

    song: Song
    md5: str
    setup: Setup
    hearing: Hearing
    doubt: str = ""

    @classmethod
    def listening(cls, song: Song, md5: str, setup: Setup, progress: Progress) -> "Drafter":
        """Listen to the song. This finds the tempo too, unless the player has settled it."""
        if setup.tempo_source in ("remembered", "tapped", "set"):
            return cls(song, md5, setup, hear(song, progress))
        notes, tempo = DraftListener(), TempoListener()
        listen(song, progress, notes, tempo)
        setup, estimate = tuned(setup, tempo)
        return cls(song, md5, setup, notes.finish(), estimate.problem)

    def chart(self, keys: int, level: str, seed: int = 0) -> Chart:
        chart = new_chart(replace(self.setup, keys=keys, difficulty_name=level.title()), self.md5)
        notes = draft_notes(self.hearing, chart.grid, DraftOptions(keys, level, seed=seed))
        if not notes:
            raise Take0Error("nothing was heard to put notes on", self.song.path)
        preview_ms = loudest_part_ms(self.hearing)
        info = replace(chart.info, draft=True, song_file=self.song.path.name, preview_ms=preview_ms)
        return replace(chart, notes=notes, info=info)

    def keep(self, root: Path, keys: int, level: str) -> Path:
        """Put a draft in the song's folder below `root`, unless the same one is there. Returns its path."""
        chart = self.chart(keys, level)
        folder = folder_for(root, self.setup.artist, self.setup.title, self.md5)
        song = copy_beside(self.song.path, folder / song_name(self.song.path))
        chart = replace(chart, info=replace(chart.info, song_file=song.name))
        return keep_chart(chart, folder / "notedata" / chart_name(chart))
