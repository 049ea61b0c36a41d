"""Which of a chart's keysounds are heard in a run: a hit plays its note's, and a miss leaves a hole."""

from collections import defaultdict
from functools import partial
from pathlib import Path

from take0.audio.keysounds.bank import Bank, Voice
from take0.audio.keysounds.mix import Mix
from take0.audio.song import Song
from take0.audio.transport import Transport
from take0.chart import Chart, Note
from take0.chart.grid import round_ms
from take0.files.errors import blaming
from take0.rules.judge import Input, Judge
from take0.rules.replay import judge_for
from take0.rules.run import Run
from take0.store.library.locate import Locator


def open_mix(chart: Chart, path: Path, cache: Path, backing: Song | None) -> Mix:
    """The whole of a keysounded chart as it should sound. Its files are measured, but not yet decoded."""
    with blaming(path):
        bank = Bank(chart.sounds, partial(Locator().sound, path), cache)
    if backing and not chart.info.song_file and bank.holds(backing.path):
        backing = None  # a keysound that was taken for the song, by its name or as the only audio there
    return Mix.of(bank, chart.sounds, backing)


class Performance:
    """The keysounds of one run, on its transport. A sound whose note isn't in the run plays by itself.

    What is known in advance is mixed ahead: a watched replay's hits, and a player's from before a pause.
    """

    def __init__(self, whole: Mix, run: Run, transport: Transport) -> None:
        chart = run.judge.chart  # as the mods have changed it
        self._run = run
        self._transport = transport
        self._whole = whole
        self._heard: list[Voice] = []
        self._unhit: dict[tuple[int, int], list[Voice]] = defaultdict(list)
        heads = {(note.time_ms, note.lane) for note in chart.notes}
        for voice in whole.bank.voices(chart.sounds):
            head = round_ms(voice.time_ms), voice.lane
            (self._unhit[head] if head in heads else self._heard).append(voice)
        self._started = {(voice.time_ms, voice.clip) for voice in self._heard}
        if run.script is not None:
            judge = judge_for(run.chart, run.conditions)
            for event in run.script.inputs:
                count = len(judge.verdicts)
                judge.apply(event)
                self._hear(_note_hit(judge, event, count))
        else:
            transport.keyed = whole.only(voice for voices in self._unhit.values() for voice in voices)
        self.catch_up()

    def play(self, event: Input) -> None:
        """Give a key of the player's to the run, and sound the note that it hits."""
        count = len(self._run.judge.verdicts)
        self._run.play(event)
        for voice in self._hear(_note_hit(self._run.judge, event, count)):
            self._transport.strike(voice)

    def catch_up(self) -> None:
        """Have the hits so far play by themselves, from the next time that the transport starts."""
        self._transport.song = self._whole.only(self._heard)

    def _hear(self, note: Note | None) -> list[Voice]:
        voices = self._unhit.pop((note.time_ms, note.lane), []) if note else []
        if self._whole.cuts:  # a chord's notes may share one sound
            voices = [voice for voice in voices if (voice.time_ms, voice.clip) not in self._started]
            self._started.update((voice.time_ms, voice.clip) for voice in voices)
        self._heard += voices
        return voices


def _note_hit(judge: Judge, event: Input, verdicts_before: int) -> Note | None:
    """The note whose head was hit by `event`, which the judge has just been given."""
    if event.action != "down" or len(judge.verdicts) == verdicts_before:
        return None
    if judge.verdicts[-1].error_ms is None:
        return None
    lane = judge.lanes[event.lane]
    return lane.note if lane.holding else lane.notes[lane.index - 1]
