"""The options that turn presses into notes, as rows of a form."""

from collections.abc import Callable
from dataclasses import replace

from take0.editing.take import Quantizing, snaps_with
from take0.ui.widgets.form import Row, Slider, Stepper, Toggle

_SNAP_HELP = "Presses snap to this part of a beat: 1/4 for sixteenth notes, 1/3 or 1/6 for triplets."
_HOLD_HELP = "A key that stays down longer than this makes a hold."


def quantizing_rows(
    options: Quantizing, change: Callable[[Quantizing], object], lateness_help: str
) -> list[Row]:
    def set_snap(count: int) -> None:
        change(replace(options, notes_per_beat=count))

    def set_hold(length_ms: float) -> None:
        change(replace(options, min_hold_ms=round(length_ms)))

    def set_lateness(removes: bool) -> None:
        change(replace(options, removes_lateness=removes))

    most_ms = max(2000, options.min_hold_ms)
    return [
        Stepper(
            "Snap",
            _SNAP_HELP,
            options.notes_per_beat,
            set_snap,
            snaps_with(options.notes_per_beat),
            "1/{}".format,
        ),
        Slider("Minimum hold", _HOLD_HELP, options.min_hold_ms, set_hold, 0, most_ms, 10, "{:g} ms".format),
        Toggle("Take out lateness", lateness_help, options.removes_lateness, set_lateness),
    ]
