"""The options that turn presses into notes, as rows of a form."""

from collections.abc import Callable
from dataclasses import replace

from take0.editing.take import NOTES_PER_BEAT, Quantizing
from take0.ui.widgets.form import Row, Slider, Stepper, Toggle


def quantizing_rows(
    options: Quantizing, change: Callable[[Quantizing], object], lateness_help: str
) -> list[Row]:
    return [
        Stepper(
            "Notes per beat",
            "Presses snap to this many slots in a beat: 4 for sixteenth notes, 3 or 6 for triplets.",
            options.notes_per_beat,
            lambda count: change(replace(options, notes_per_beat=count)),
            NOTES_PER_BEAT,
        ),
        Slider(
            "Minimum hold",
            "A key that stays down longer than this makes a hold.",
            options.min_hold_ms,
            lambda length_ms: change(replace(options, min_hold_ms=round(length_ms))),
            0,
            max(2000, options.min_hold_ms),
            10,
            "{:g} ms".format,
        ),
        Toggle(
            "Take out lateness",
            lateness_help,
            options.removes_lateness,
            lambda removes: change(replace(options, removes_lateness=removes)),
        ),
    ]
