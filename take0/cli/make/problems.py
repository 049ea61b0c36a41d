"""A chart's problems, as the warnings of take0-make check."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from take0.chart import Chart, load
from take0.charting.problems import Problem, problems_of
from take0.editing.places import time_text
from take0.files.errors import Take0Error
from take0.store.library.locate import Locator
from take0.store.paths import Paths


class ProblemFinder:
    """Reads each song and each folder of charts only once."""

    def __init__(self) -> None:
        self._lengths_ms: dict[Path, float | None] = {}
        self._folders: dict[Path, dict[Path, list[tuple[str, Chart]]]] = {}

    def warnings(self, chart: Chart, path: Path, song: Path | None) -> list[str]:
        """One sentence for each kind of problem, with its first place."""
        audio_ms = self._length_ms(song) if song and not chart.sounds else None
        by_kind: defaultdict[str, list[Problem]] = defaultdict(list)
        for problem in problems_of(chart, audio_ms, self._rest_of_set(chart, path)):
            by_kind[problem.kind].append(problem)
        sentences = []
        for kind, (first, *more) in by_kind.items():
            place = f" at {time_text(first.time_ms)}" if first.notes else ""
            rest = f", and {len(more):,} more" if more else ""
            sentences.append(f"{path}: {kind.lower()}{place}{rest}. {first.detail}.")
        return sentences

    def _length_ms(self, song: Path) -> float | None:
        from take0.audio.song import Song  # the decoders are slow to load

        if song not in self._lengths_ms:
            self._lengths_ms[song] = None
            with suppress(Take0Error):  # a song is only compared by its hash, and need not be playable
                self._lengths_ms[song] = Song.open(song, Paths.from_environment().cache).length_ms
        return self._lengths_ms[song]

    def _rest_of_set(self, chart: Chart, path: Path) -> list[Chart]:
        """The other charts in the folder that have the same song."""
        locator, folder = Locator(), path.parent
        if not (song := locator.song(path, chart.info)):
            return []
        if folder not in self._folders:
            by_song = self._folders.setdefault(folder, {})
            for file in sorted(folder.glob("*.[nN][oO][tT][eE]")):
                with suppress(Take0Error):
                    if file.is_file() and (its_song := locator.song(file, (other := load(file)).info)):
                        by_song.setdefault(its_song, []).append((file.name, other))
        return [other for name, other in self._folders[folder].get(song, []) if name != path.name]
