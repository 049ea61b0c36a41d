"""The player's choices that change how the crypt looks. None of them changes a result."""

from typing import NamedTuple

from take0.store.settings.model import Settings
from take0.ui import theme
from take0.ui.theme import Color


class Options(NamedTuple):
    """`lessons` teaches the game in place on the first floor."""

    color_blind: bool = False
    reduced_motion: bool = False
    reduced_flashing: bool = False
    lessons: bool = True

    @classmethod
    def of(cls, settings: Settings, lessons: bool = True) -> "Options":
        return cls(settings.color_blind, settings.reduced_motion, settings.reduced_flashing, lessons)

    @property
    def danger(self) -> Color:
        """Red is lost against gold and wax to many colour-blind eyes, and white is not."""
        return (255, 255, 255) if self.color_blind else (255, 56, 72)

    def beat_color(self, starts_bar: bool) -> Color:
        if starts_bar:
            return theme.GOLD
        return (90, 120, 255) if self.color_blind else (160, 96, 255)
