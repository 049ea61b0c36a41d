"""Keeps the music and the run's beats together. In play the music leads, and in a replay it follows.

Either way a floor's record is entered where it would be had it started at the fall, so its bars begin with the floor.
"""

from take0.audio.medley import Cue, Medley
from take0.audio.rate import FASTEST_RATE
from take0.crypt.pulse import Pulse
from take0.crypt.run import CARD_BEATS, CryptReplay, CryptRun, run_for
from take0.screens.crypt.crate import Crate
from take0.screens.crypt.groove import Groove, SongBeat
from take0.screens.crypt.record import Record

_DECODED_MS = 650  # the decoder and the device may be this far ahead of the ear, so no cut can come sooner
_BEATS_AHEAD = 3  # that are settled. After an early press, the rules let no nearer one move.
_ON_TIME_MS = 0.5


class Deck:
    """`medley` is the run's music, in the run's time. `groove` is the record that was cued last."""

    def __init__(self, run: CryptRun, crate: Crate, groove: Groove) -> None:
        self.run = run
        self.crate = crate
        self.groove = groove
        self.medley = Medley()
        self._floor = run.world.floor.number
        self._is_change_due = False
        self._beat = 0  # the last one that is settled
        self._song_beat = groove.first  # and where it falls in the song
        crate.fetch(self._floor + 1)

    def keep_up(self, time_ms: float, heard_ms: float) -> None:
        """Settle the coming beats, before the run is moved on to `time_ms`. The music is at `heard_ms`."""
        while self.medley.failures:
            cue, error = self.medley.failures.pop()
            if cue.song is self.groove.song:
                self.crate.discard(self.groove.record, error)
                self._is_change_due = True
        self._change_record(heard_ms + _DECODED_MS)
        while (
            self._time_of(self._beat - _BEATS_AHEAD + 1) <= time_ms
            or self._time_of(self._beat) < heard_ms + _DECODED_MS
        ):
            self._beat += 1
            self._settle_beat()

    def _time_of(self, beat: int) -> float:
        return self.run.time_of(beat)

    def _go_down(self) -> None:
        self._floor += 1
        self._is_change_due = True
        self.crate.fetch(self._floor + 1)

    def _next_groove(self) -> Groove | None:
        """The record to change to, once it is open. One that is playing already plays on."""
        if not self._is_change_due or (groove := self.crate.groove(self._floor)) is None:
            return None
        self._is_change_due = False
        return None if groove.song is self.groove.song else groove

    def _change_record(self, earliest_ms: float) -> None:
        """Put on another record if one is due, at a beat from `earliest_ms` on."""

    def _settle_beat(self) -> None:
        raise NotImplementedError

    def _cue(self, song_beat: SongBeat, rate: float = 1.0) -> None:
        self._song_beat = song_beat
        self.medley.cues.append(Cue(self._time_of(self._beat), self.groove.song, song_beat.time_ms, rate))


class LiveDeck(Deck):
    """Gives the run a pulse wherever the music's beats leave its grid."""

    def __init__(self, run: CryptRun, crate: Crate, groove: Groove) -> None:
        super().__init__(run, crate, groove)
        if run.beats:
            self._enter(groove, earliest_ms=0)
        else:
            self._cue(groove.first)

    def song_ms(self, time_ms: float) -> float | None:
        """Where the record is at the run's `time_ms`, or None if it has yet to take over."""
        cue = self.medley.cue_at(time_ms)
        return cue.song_ms_at(time_ms) if cue.song is self.groove.song else None

    def retime(self, record: Record) -> None:
        """Follow other beats in the same song, from the first beat that isn't settled."""
        self.groove = self.crate.retimed(self.groove, record)

    def _change_record(self, earliest_ms: float) -> None:
        if self.run.world.floor.number > self._floor:
            self._go_down()
        if groove := self._next_groove():
            self._enter(groove, earliest_ms)

    def _enter(self, groove: Groove, earliest_ms: float) -> None:
        """One that is too late for the floor's card starts from its top, with the grace of a seam."""
        run = self.run
        beat = run.first_free_beat
        while run.time_of(beat) < earliest_ms:
            beat += 1
        is_late = beat >= run.first_beat
        self.groove, self._beat = groove, beat
        song_beat = groove.beat_number(0 if is_late else beat - (run.first_beat - CARD_BEATS))
        self._cut_to(song_beat, is_seam=is_late)

    def _settle_beat(self) -> None:
        beat, song_beat = self._beat, self.groove.after(self._song_beat)
        if song_beat is None:
            self._cut_to(self.groove.first, is_seam=True)
            return
        self._song_beat, cue, pulse = song_beat, self.medley.cues[-1], self.run.pulses[-1]
        time_ms = cue.time_ms + song_beat.time_ms - cue.song_ms
        is_in_bar = (pulse.in_bar + beat - pulse.beat - song_beat.in_bar) % 4 == 0
        if abs(time_ms - pulse.time_of(beat)) > _ON_TIME_MS or song_beat.bpm != pulse.bpm or not is_in_bar:
            self._add(Pulse(beat, time_ms, song_beat.bpm, song_beat.in_bar))

    def _cut_to(self, song_beat: SongBeat, is_seam: bool) -> None:
        """The cut falls on a beat of the music before it, so no beat is longer or shorter for it."""
        time_ms = self.run.time_of(self._beat)
        self._add(Pulse(self._beat, time_ms, song_beat.bpm, song_beat.in_bar, is_seam))
        self._cue(song_beat)

    def _add(self, pulse: Pulse) -> None:
        """Until the run's clock starts, no beat is under way."""
        (self.run.retime if self.run.time_ms else self.run.add_pulse)(pulse)


class Timetable:
    """A replay played through: all its beats, and the beat at which each floor's record takes over."""

    def __init__(self, replay: CryptReplay) -> None:
        self.run = run = run_for(replay)
        self.falls = [0]  # the first beat of each floor's card
        for press in replay.presses:
            run.press(press)
            if run.world.floor.number > len(self.falls):
                self.falls.append(run.first_beat - CARD_BEATS)
        self.changes = [self._change_after(fall) for fall in self.falls]

    def _change_after(self, fall: int) -> int:
        return next((pulse.beat for pulse in self.run.pulses if 0 <= pulse.beat - fall < CARD_BEATS), fall)


class ReplayDeck(Deck):
    """Lays the records' beats on a replay's. A record at another tempo is stretched to fit."""

    def __init__(self, run: CryptRun, crate: Crate, groove: Groove, timetable: Timetable) -> None:
        super().__init__(run, crate, groove)
        self.timetable = timetable
        self._beat = timetable.falls[self._floor - 1]
        self._cue(groove.first, self._rate_for(groove.first))

    def _time_of(self, beat: int) -> float:
        return self.timetable.run.time_of(beat)

    def _settle_beat(self) -> None:
        changes, falls = self.timetable.changes, self.timetable.falls
        if self._floor < len(changes) and self._beat >= changes[self._floor]:
            self._go_down()
        if groove := self._next_groove():
            self.groove = groove
            song_beat = groove.beat_number(self._beat - falls[self._floor - 1])
        else:
            song_beat = self.groove.after(self._song_beat) or self.groove.first
        self._song_beat, cue, rate = song_beat, self.medley.cues[-1], self._rate_for(song_beat)
        slip_ms = cue.song_ms_at(self._time_of(self._beat)) - song_beat.time_ms
        if cue.song is not self.groove.song or cue.rate != rate or abs(slip_ms) > _ON_TIME_MS:
            self._cue(song_beat, rate)

    def _rate_for(self, song_beat: SongBeat) -> float:
        """A record that can't go fast enough is cut forward on each beat."""
        return min(FASTEST_RATE, self.timetable.run.pulse_at(self._beat).bpm / song_beat.bpm)
