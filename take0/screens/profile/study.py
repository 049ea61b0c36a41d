"""The profile's slow work, on a thread that gives way to every frame."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from take0.analysis.skills import Skill, Skills, skills_of
from take0.chart import load
from take0.chart.entries import ChartEntry, SongEntry
from take0.files.errors import Take0Error
from take0.modes.rating.advice import Pick, what_to_play
from take0.modes.rating.ladder import Ratings
from take0.store.profile import Profile
from take0.store.profile.rating import Career, career_of
from take0.ui.widgets.jobs import Job, Progress


class Study:
    """Works out the career, and then the picks that are asked for. One job runs at a time."""

    def __init__(self, profile: Profile) -> None:
        self.career: Career | None = None
        self.picks: dict[tuple[int, Skill], list[Pick]] = {}
        self.job: Job[Callable[[], object]] | None = None  # its result takes up what it found
        self._profile = profile
        self._studied: Sequence[SongEntry] | None = None  # the library that `career` is up to date with
        self._current: set[tuple[int, Skill]] = set()  # the other picks are shown until they are renewed
        self._skills: dict[tuple[str, float], Skills] = {}
        self._allowed = threading.Event()
        self._allowed.set()

    def ratings(self, keys: int) -> Ratings:
        return (self.career.modes.get(keys) if self.career else None) or Ratings()

    def follow(self, songs: Sequence[SongEntry], keys: int, skill: Skill) -> bool:
        """Take up finished work, or start what is missing. Returns whether there is something new."""
        if self.job and self.job.done:
            job, self.job = self.job, None
            job.result()()
            return True
        if self.job is None:
            # The picks go first, or a scan that keeps changing the library would leave no time for them.
            if self._studied is not None and (keys, skill) not in self._current:
                self.job = Job(partial(self._advise, songs, keys, skill))
            elif songs is not self._studied:
                self.job = Job(partial(self._rate, songs))
        return False

    def stop(self) -> None:
        """End the work, and have the next `follow` look at the runs again."""
        if self.job:
            self.job.cancel()
        self.job = self._studied = None

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Hold the work, which would otherwise take the interpreter at each of a frame's blits."""
        self._allowed.clear()
        try:
            yield
        finally:
            self._allowed.set()

    def _rate(self, songs: Sequence[SongEntry], progress: Progress) -> Callable[[], object]:
        career = career_of(self._profile, songs, partial(self._take_turn, progress))

        def take_up() -> None:
            self.career, self._current, self._studied = career, set(), songs

        return take_up

    def _advise(
        self, songs: Sequence[SongEntry], keys: int, skill: Skill, progress: Progress
    ) -> Callable[[], object]:
        def in_turn() -> Iterator[SongEntry]:
            for song in songs:
                self._take_turn(progress, 1)
                yield song

        def measure(entry: ChartEntry, rate: float) -> Skills | None:
            self._take_turn(progress, 1)
            if (key := (entry.note_hash, rate)) not in self._skills:
                try:
                    self._skills[key] = skills_of(load(entry.path), rate)
                except Take0Error:
                    return None
            return self._skills[key]

        picks = what_to_play(in_turn(), keys, self.ratings(keys), skill, measure)

        def take_up() -> None:
            self.picks[keys, skill] = picks
            self._current.add((keys, skill))

        return take_up

    def _take_turn(self, progress: Progress, share: float) -> None:
        self._allowed.wait()
        progress(share)
