"""A run through the crypt: timed presses in, beats out. Live play is a replay that is still growing."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import NamedTuple

from take0.crypt.floors import enter_floor
from take0.crypt.places import Act
from take0.crypt.pulse import Pulse, check_pulse, soundtrack_bpm
from take0.crypt.turn import after_beat, with_chain_broken
from take0.crypt.world import Bee, World
from take0.files.errors import Take0Error

RULES_VERSION = 1  # replays name it, so a changed table or rule needs a new one, beside the old
WINDOW_SHARE = 0.25  # of the song's beat, also in double time
CARD_BEATS = 8  # at the start of a floor, while its card shows; nothing moves, and nothing is lost
SEAM_BEATS = 2  # after a track loops, in which a miss is forgiven
_LEAST_BEATS_BETWEEN_SEAMS = 16  # so that seams can't be used to forgive every beat


class Press(NamedTuple):
    """A key at a whole ms of the run's time, with the offset applied."""

    time_ms: int
    act: Act


@dataclass(frozen=True)
class CryptReplay:
    """All that is needed to judge a run. With no `pulses`, the beats are those of the crypt's own soundtrack.

    The run ends on leaving floor `floors`, if that is given, and time runs on to `end_ms`, if that is.
    """

    seed: int
    presses: tuple[Press, ...]
    pulses: tuple[Pulse, ...] = ()
    floors: int | None = None
    end_ms: int | None = None
    auto: bool = False


class Turn(NamedTuple):
    """A beat that has been played, with the world before and after it."""

    time_ms: float
    before: World
    after: World


class CryptRun:
    """`beat` is the number of the next beat to be played, with halves in double time.

    A beat is played at its press, or as its window closes. Either way the bee acts first, so the two agree.
    Without a first `pulse`, the run sets the soundtrack's tempo for each floor by itself.
    """

    def __init__(self, seed: int, pulse: Pulse | None = None, floors: int | None = None) -> None:
        self.seed = seed
        self.floors = floors
        self.world = enter_floor(seed, 1, Bee())
        self.beat: float = CARD_BEATS
        self.first_beat = CARD_BEATS  # of this floor, after its card
        self.beats = 0  # how many have been played
        self.time_ms = 0
        self.presses: list[Press] = []
        self.pulses = [pulse or Pulse(0, 0, soundtrack_bpm(1))]
        self.last_turn: Turn | None = None
        self.slip_ms: int | None = None  # the latest press that was off the beat
        self._follows_soundtrack = pulse is None
        self._seams: list[int] = []
        self._presses_before_floor = 0
        check_pulse(self.pulses[0], None)

    @property
    def died(self) -> bool:
        return not self.world.bee.hearts

    @property
    def is_over(self) -> bool:
        return self.died or self.world.is_left

    @property
    def beat_step(self) -> float:
        return 0.5 if self.world.floor.dancer.double_time else 1

    def pulse_at(self, beat: float) -> Pulse:
        return self.pulses[max(0, bisect_right(self.pulses, beat, key=lambda pulse: pulse.beat) - 1)]

    def time_of(self, beat: float) -> float:
        """A half beat lies midway between its neighbours, also across a change of tempo."""
        if beat % 1:
            return (self.time_of(beat - 0.5) + self.time_of(beat + 0.5)) / 2
        return self.pulse_at(beat).time_of(beat)

    def window_of(self, beat: float) -> tuple[float, float]:
        half_ms, time_ms = self.pulse_at(beat).beat_ms * WINDOW_SHARE / 2, self.time_of(beat)
        return time_ms - half_ms, time_ms + half_ms

    @property
    def first_free_beat(self) -> int:
        """The first beat that `retime` may move. The one in progress, and a half beat's neighbours, must stay."""
        return (
            max(int(self.beat) + 2, self.pulses[-1].beat + 1) if not self._shows_card else self._free_on_card
        )

    @property
    def _shows_card(self) -> bool:
        return self.beat == self.first_beat and self.time_ms < self.time_of(self.first_beat - 1)

    @property
    def _free_on_card(self) -> int:
        beat = self.first_beat - CARD_BEATS
        while self.time_of(beat - 1) <= self.time_ms:
            beat += 1
        return max(beat, self.pulses[-1].beat + 1)

    def retime(self, pulse: Pulse) -> None:
        """Follow another track, a tap or a nudge, from `first_free_beat` or later."""
        if pulse.beat < self.first_free_beat:
            raise Take0Error(f"beat {pulse.beat} is under way, and can't be moved")
        self.add_pulse(pulse)

    def add_pulse(self, pulse: Pulse) -> None:
        """Add a pulse that is known ahead, as a replay's are."""
        check_pulse(pulse, self.pulses[-1])
        self.pulses.append(pulse)
        is_spaced = not self._seams or pulse.beat - self._seams[-1] >= _LEAST_BEATS_BETWEEN_SEAMS
        if pulse.is_seam and is_spaced:
            self._seams.append(pulse.beat)

    def advance(self, time_ms: int) -> None:
        """Let time pass. Each beat whose window has closed without a press is missed."""
        while not self.is_over and self.window_of(self.beat)[1] < time_ms:
            self._play_beat(None)
        self.time_ms = max(self.time_ms, time_ms)

    def press(self, press: Press) -> None:
        press = press._replace(time_ms=max(press.time_ms, self.time_ms))
        self.advance(press.time_ms)
        if self.is_over:
            return
        self.presses.append(press)
        if press.time_ms >= self.window_of(self.beat)[0]:
            self._play_beat(press.act)
        elif self.beat > self.first_beat and not self._is_forgiven:
            self.slip_ms = press.time_ms
            self.world = with_chain_broken(self.world._replace(events=()))

    def replay(self, auto: bool = False) -> CryptReplay:
        pulses = () if self._follows_soundtrack else tuple(self.pulses)
        return CryptReplay(self.seed, tuple(self.presses), pulses, self.floors, self.time_ms, auto)

    def replay_to_floor_start(self) -> CryptReplay:
        """The run up to its fall into this floor. `judged` gives a run that can be played on from there."""
        whole, presses = self.replay(), tuple(self.presses[: self._presses_before_floor])
        pulses = tuple(pulse for pulse in whole.pulses if pulse.beat <= self.first_beat - CARD_BEATS)
        return replace(whole, presses=presses, pulses=pulses, end_ms=None)

    @property
    def _is_forgiven(self) -> bool:
        """Only from the seam on, because live play learns of a seam just before it."""
        index = bisect_right(self._seams, self.beat)
        return index > 0 and self.beat - self._seams[index - 1] < SEAM_BEATS

    def _play_beat(self, act: Act | None) -> None:
        before, self.world = self.world, after_beat(self.world, act, self._is_forgiven)
        self.last_turn = Turn(self.time_of(self.beat), before, self.world)
        self.beats += 1
        if self.world.is_left and self.world.floor.number != self.floors:
            self._go_down()
        else:
            self.beat += self.beat_step

    def _go_down(self) -> None:
        number, next_beat = self.world.floor.number + 1, int(self.beat) + 1
        self.world = enter_floor(self.seed, number, self.world.bee)
        self.beat = self.first_beat = next_beat + CARD_BEATS
        self._presses_before_floor = len(self.presses)
        if self._follows_soundtrack:
            self.add_pulse(Pulse(next_beat, self.time_of(next_beat), soundtrack_bpm(number)))


def run_for(replay: CryptReplay) -> CryptRun:
    """A run that knows the replay's beats, and has had none of its presses."""
    run = CryptRun(replay.seed, replay.pulses[0] if replay.pulses else None, replay.floors)
    for pulse in replay.pulses[1:]:
        run.add_pulse(pulse)
    return run


def judged(replay: CryptReplay) -> CryptRun:
    """The run at the replay's end, which is its last press unless it says otherwise."""
    run = run_for(replay)
    for press in replay.presses:
        run.press(press)
    if replay.end_ms is not None:
        run.advance(replay.end_ms)
    return run
