"""The keysounds of a .qua. Notes and sound effects name them by their place in a list, from 1."""

from typing import Any

from take0.chart.sounds import BACKGROUND
from take0.formats.foreign import Sample
from take0.formats.quaver_fields import number_of, rows_of, text_of


def samples_of(document: dict[str, Any], keys: int) -> list[Sample]:
    names = [text_of(row, "Path") for row in rows_of(document, "CustomAudioSamples")]
    if not names:
        return []
    plays = [(row, number_of(row, "StartTime"), BACKGROUND) for row in rows_of(document, "SoundEffects")]
    for note in rows_of(document, "HitObjects"):
        if note.get("Type") not in ("Mine", "1") and 1 <= (lane := number_of(note, "Lane", 0)) <= keys:
            plays += [
                (row, number_of(note, "StartTime"), int(lane) - 1) for row in rows_of(note, "KeySounds")
            ]
    return [
        Sample(names[int(place) - 1], start_ms, lane, number_of(row, "Volume", 0) or 100)  # 100 is left out
        for row, start_ms, lane in plays
        if 1 <= (place := number_of(row, "Sample", 0)) <= len(names)
    ]
