"""A song's tempo, first beat and downbeat, found by listening."""

from dataclasses import dataclass

from take0.analysis.tempo.metre import BEATS_PER_BAR, Metre
from take0.analysis.tempo.onsets import OnsetListener
from take0.analysis.tempo.pulse import exact_bpm, roundest_bpm
from take0.analysis.tempo.steadiness import steadiness
from take0.chart import Grid, Tempo

_SHORTEST_MS = 4000
_NO_GRID = Grid.steady(120)
_START_SLACK_MS = 3  # a beat this little before the song's start is at its start


@dataclass(frozen=True)
class Alternative:
    """Another way to count the same song: "half", "double" or "off-beat". `beat_ms` is its first beat."""

    name: str
    bpm: float
    beat_ms: float
    grid: Grid


@dataclass(frozen=True)
class TempoEstimate:
    """A tempo that was heard. `problem` is empty if it can be trusted, and `bpm` is 0 if there is no guess.

    `grid` is the tempo map, and `bpm` its longest tempo. `swing` is how far through the beat the off-beat
    falls: 0.5 is straight. `rival` is the one of `alternatives` that is a close second reading, if any is.
    """

    bpm: float
    beat_ms: float
    downbeat_ms: float
    confidence: float
    alternatives: tuple[Alternative, ...] = ()
    problem: str = ""
    grid: Grid = _NO_GRID
    beats_ms: tuple[float, ...] = ()
    swing: float = 0.5
    rival: Alternative | None = None

    @property
    def tempo(self) -> Tempo:
        return Tempo(self.downbeat_ms, self.bpm, BEATS_PER_BAR)

    def tempo_of(self, alternative: Alternative) -> Tempo:
        """An alternative as a tempo. Its bars start on its beat nearest to the downbeat, or the earlier of two."""
        beat_ms = 60000 / alternative.bpm
        beats = max(0, round((self.downbeat_ms - alternative.beat_ms) / beat_ms - 0.01))
        return Tempo(round(alternative.beat_ms + beats * beat_ms, 1), alternative.bpm, BEATS_PER_BAR)


class TempoListener(OnsetListener):
    """Takes a song block by block, and keeps about 0.4 MB for each minute of it."""

    def estimate(self, hint_bpm: float | None = None) -> TempoEstimate:
        """Find the tempo of all that was fed. A hint only chooses among tempos that the song bears out."""
        onsets = self.onsets()
        if onsets.silent:
            return TempoEstimate(0, 0, 0, 0, problem="the song is silent")
        if onsets.length_ms < _SHORTEST_MS:
            return TempoEstimate(0, 0, 0, 0, problem="the song is too short to find a tempo in")
        metre = Metre(onsets)
        beat = metre.written_beat(exact_bpm(metre.attacks, metre.rough_bpm(hint_bpm)), hint_bpm)
        bpm = roundest_bpm(metre.attacks, beat.bpm)
        length_ms = 60000 / bpm
        beat_ms = _first(metre.exact_phase_ms(bpm), length_ms)
        downbeat_ms = round(beat_ms + metre.downbeat(bpm, beat_ms) * length_ms, 1)
        alternatives = (
            _alternative("half", bpm / 2, downbeat_ms),
            _alternative("double", bpm * 2, downbeat_ms),
            _alternative("off-beat", bpm, downbeat_ms + length_ms / 2),
        )
        grid = Grid.steady(bpm, downbeat_ms)
        beats_ms = tuple(round(line.time_ms, 1) for line in grid.lines(0, onsets.length_ms))
        confidence, problem = steadiness(metre.attacks, bpm)
        return TempoEstimate(bpm, beat_ms, downbeat_ms, confidence, alternatives, problem, grid, beats_ms)


def _alternative(name: str, bpm: float, downbeat_ms: float) -> Alternative:
    return Alternative(name, bpm, _first(downbeat_ms, 60000 / bpm), Grid.steady(bpm, round(downbeat_ms, 1)))


def _first(time_ms: float, length_ms: float) -> float:
    """The first beat in the song, given any one of them."""
    return round(max(0.0, (time_ms + _START_SLACK_MS) % length_ms - _START_SLACK_MS), 1)
