"""From a bare song to drafted charts, with no window."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from take0.analysis.draft.levels import LEVELS
from take0.analysis.draft.notes import (
    DraftListener,
    DraftOptions,
    Hearing,
    draft_notes,
    loudest_part_ms,
)
from take0.analysis.draft.relaning import relaned
from take0.analysis.tempo.finder import Alternative, TempoEstimate, TempoListener
from take0.audio.song import Song
from take0.chart import Chart, Grid
from take0.chart.grid import round_ms
from take0.chart.model import MAX_TIME_MS
from take0.charting.setup import Setup, new_chart
from take0.charting.song_tempo import Progress, listen
from take0.editing import edits
from take0.files.errors import Take0Error
from take0.store.library.song_folders import chart_name, copy_beside, folder_for, keep_chart, song_name

Span = tuple[int, int]  # from and to, in ms, both included
WHOLE_SONG: Span = (0, MAX_TIME_MS)


def hear(song: Song, progress: Progress) -> Hearing:
    listener = DraftListener()
    listen(song, progress, listener)
    return listener.finish()


def tuned(setup: Setup, listener: TempoListener) -> tuple[Setup, TempoEstimate]:
    """Give `setup` the tempo that was heard. A tempo that it already has is a hint."""
    estimate = listener.estimate(setup.grid.tempos[0].bpm if setup.tempo_source else None)
    if estimate.bpm:
        setup = replace(setup, grid=estimate.grid, tempo_source="detected")
    return setup, estimate


def bar_spans(grid: Grid, length_ms: float) -> list[Span]:
    """The song's bars. The first takes in the upbeat before it."""
    starts_ms = [0, *map(round_ms, grid.bars(0, length_ms)[1:])]
    return list(zip(starts_ms, [*(start_ms - 1 for start_ms in starts_ms[1:]), MAX_TIME_MS], strict=True))


def draft_name(options: DraftOptions) -> str:
    """A draft's difficulty name, such as "Hard", "Hard jacks" or "Draft 3.5"."""
    name = options.level.title() if options.difficulty is None else f"Draft {options.difficulty:g}"
    return f"{name} {options.style}".strip()


def whole_set(options: DraftOptions) -> list[DraftOptions]:
    return [replace(options, level=level, difficulty=None) for level in LEVELS]


def new_lanes(chart: Chart, options: DraftOptions, span: Span) -> edits.Edit:
    """Choose new lanes for the notes of a span. It grows to take in holds at its ends, so that no note is lost."""
    from_ms, to_ms = span
    for note in reversed(chart.notes):
        if note.time_ms < from_ms <= note.end_ms:
            from_ms = note.time_ms
    for note in chart.notes:
        if from_ms <= note.time_ms <= to_ms:
            to_ms = max(to_ms, note.end_ms)
    old = tuple(edits.starting(chart, from_ms, to_ms))
    new = relaned(old, chart.grid, options) if old else ()
    if len(new) < len(old):
        raise Take0Error("no lanes were found that keep every note, so nothing was changed")
    return edits.Edit(frozenset(old), frozenset(new))


@dataclass(frozen=True)
class Drafter:
    """A song that has been heard, ready to draft charts from. `doubt` says why its tempo can't be trusted.

    `rival` is another reading of the beat, if one is nearly as likely.
    """

    song: Song
    md5: str
    setup: Setup
    hearing: Hearing
    doubt: str = ""
    rival: Alternative | None = None

    @classmethod
    def listening(cls, song: Song, md5: str, setup: Setup, progress: Progress) -> "Drafter":
        """Listen to the song. This finds the tempo too, unless the player has settled it."""
        if setup.tempo_source in ("remembered", "tapped", "set"):
            return cls(song, md5, setup, hear(song, progress))
        notes, tempo = DraftListener(), TempoListener()
        listen(song, progress, notes, tempo)
        setup, estimate = tuned(setup, tempo)
        return cls(song, md5, setup, notes.finish(), estimate.problem, estimate.rival)

    def on_grid(self, grid: Grid) -> "Drafter":
        """The drafter with a tempo map that the player chose."""
        return replace(self, setup=replace(self.setup, grid=grid, tempo_source="set"), doubt="", rival=None)

    def chart(self, options: DraftOptions, span: Span = WHOLE_SONG) -> Chart:
        chart = new_chart(
            replace(self.setup, keys=options.keys, difficulty_name=draft_name(options)), self.md5
        )
        notes = draft_notes(self.hearing, chart.grid, options, *span)
        if not notes:
            raise Take0Error("nothing was heard to put notes on", self.song.path)
        preview_ms = loudest_part_ms(self.hearing)
        info = replace(chart.info, draft=True, song_file=self.song.path.name, preview_ms=preview_ms)
        return replace(chart, notes=notes, info=info)

    def keep(self, root: Path, drafts: Sequence[DraftOptions], progress: Progress) -> list[Path]:
        """Put drafts in the song's folder below `root`, unless the same ones are there. Returns their paths.

        Nothing is written until all are drafted, so that cancelling leaves none.
        """
        charts = []
        for options in drafts:
            charts.append(self.chart(options))
            progress(len(charts) / len(drafts))
        folder = folder_for(root, self.setup.artist, self.setup.title, self.md5)
        song = copy_beside(self.song.path, folder / song_name(self.song.path))
        charts = [replace(chart, info=replace(chart.info, song_file=song.name)) for chart in charts]
        return [keep_chart(chart, folder / "notedata" / chart_name(chart)) for chart in charts]
