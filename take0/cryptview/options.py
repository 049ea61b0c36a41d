"""The player's choices that change how the crypt looks. None of them changes a result."""

from typing import NamedTuple

from take0.store.settings.model import Settings


class Options(NamedTuple):
    """`lessons` teaches the game in place on the first floor."""

    color_blind: bool = False
    reduced_motion: bool = False
    reduced_flashing: bool = False
    lessons: bool = True

    @classmethod
    def of(cls, settings: Settings, lessons: bool = True) -> "Options":
        return cls(settings.color_blind, settings.reduced_motion, settings.reduced_flashing, lessons)
