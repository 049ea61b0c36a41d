"""How a chart's keysounds follow the edits of its notes."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from take0.chart import Chart, Note
from take0.chart.sounds import BACKGROUND, Cue, Keysounds
from take0.editing.edits import with_sounds_rejoined


def cues_by_note(chart: Chart, notes: Iterable[Note]) -> dict[Note, list[Cue]]:
    """The cues of those of the notes that have any."""
    cues, found = chart.sounds.cues, {}
    for note in notes if cues else ():
        row = cues[bisect_left(cues, (note.time_ms - 0.5,)) : bisect_left(cues, (note.time_ms + 0.5,))]
        if own := [cue for cue in row if cue.lane == note.lane]:
            found[note] = own
    return found


def carried(chart: Chart, moves: Mapping[Note, Note]) -> Keysounds:
    """The sounds after each moved note has taken its own along."""
    if not chart.sounds:
        return chart.sounds
    chart = with_sounds_rejoined(chart)
    leaving = [old for old, new in moves.items() if old[:2] != new[:2]]
    coming = [
        Cue(
            round(cue.time_ms - note.time_ms + moves[note].time_ms, 4), moves[note].lane, cue.clip, cue.volume
        )
        for note, cues in cues_by_note(chart, leaving).items()
        for cue in cues
    ]
    return exchanged(chart, leaving, coming, [moves[note] for note in leaving])


def exchanged(
    chart: Chart, leaving: Iterable[Note], coming: Collection[Cue], onto: Iterable[Note]
) -> Keysounds:
    """The sounds without those of the `leaving` notes, and with `coming`, which belong to the notes `onto`.

    A sound that was already where such a note lands plays by itself from then on, unless it is the same one.
    """
    going = {cue for cues in cues_by_note(chart, leaving).values() for cue in cues}
    covered = {cue for cues in cues_by_note(chart, onto).values() for cue in cues} - going
    if not (going or coming or covered):
        return chart.sounds
    freed = [cue._replace(lane=BACKGROUND) for cue in covered.difference(coming)]
    going |= covered
    kept = [cue for cue in chart.sounds.cues if cue not in going]
    return replace(chart.sounds, cues=tuple(sorted([*kept, *coming, *freed])))
