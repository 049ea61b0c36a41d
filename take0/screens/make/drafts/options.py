"""The choices for a draft as rows of a form, which are remembered once they are used."""

from functools import partial

from msgspec.structs import replace

from take0.analysis.draft.levels import LEVELS
from take0.analysis.draft.options import STYLES
from take0.store.profile import Profile
from take0.store.profile.charting import MAX_DIFFICULTY, MAX_SEED, DraftChoices
from take0.ui.widgets.form import Row, Slider, Stepper, Toggle

_LEVEL_HELP = "Easier levels keep only the strongest beats."
_DIFFICULTY_HELP = (
    "Aim at a number as song select shows it, in place of a level. A calm song may stay below it."
)
_STYLE_HELP = "What the draft leans toward. Streams are flowing single notes, and jacks repeat a lane."
_HOLDS_HELP = "With this off, every note is a tap."
_SEED_HELP = "Another seed gives other patterns."


class DraftForm:
    """The choices of one dialog. `place` is its key in `Profile.draft_choices`."""

    def __init__(self, profile: Profile, place: str) -> None:
        self._table, self._place = profile.draft_choices, place
        self.choices = self._table.get(place, DraftChoices())

    def set(self, name: str, value: object) -> None:
        self.choices = replace(self.choices, **{name: value})

    def remember(self) -> None:
        if self.choices != self._table.get(self._place, DraftChoices()):
            self._table[self._place] = self.choices

    def level(self) -> Row:
        def change(level: str) -> None:
            self.choices = replace(self.choices, level=level, difficulty=0)

        def text(level: str) -> str:
            return "By difficulty" if self.choices.difficulty else level.title()

        return Stepper("Level", _LEVEL_HELP, self.choices.level, change, LEVELS, text)

    def difficulty(self) -> Row:
        value, change = self.choices.difficulty, partial(self.set, "difficulty")
        return Slider(
            "Target difficulty", _DIFFICULTY_HELP, value, change, 0, MAX_DIFFICULTY, 0.1, _target_text
        )

    def style(self) -> Row:
        def change(style: str) -> None:
            self.choices = replace(self.choices, style=style, holds=self.choices.holds or style == "holds")

        styles = ("", *STYLES)
        return Stepper(
            "Style", _STYLE_HELP, self.choices.style, change, styles, lambda s: s.title() or "Mixed"
        )

    def holds(self) -> Row:
        def change(holds: bool) -> None:
            style = self.choices.style
            self.choices = replace(self.choices, holds=holds, style="" if style == "holds" else style)

        return Toggle("Holds", _HOLDS_HELP, self.choices.holds, change)

    def seed(self) -> Row:
        return Slider(
            "Seed", _SEED_HELP, self.choices.seed, lambda seed: self.set("seed", round(seed)), 0, MAX_SEED
        )


def _target_text(difficulty: float) -> str:
    return f"{difficulty:.1f}" if difficulty else "Off"
