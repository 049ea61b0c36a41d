"""A BMS file's commands, after #RANDOM and #SWITCH have chosen among them."""

import math
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass

from take0.files.errors import Take0Error
from take0.formats.foreign import number

SEED = 0  # scores belong to notes, so a file has to give the same ones at every import
_MAX_DEPTH = 100
_MAX_COMMANDS = 500_000
_COMMAND = re.compile(r"(?<![^\r\n])[ \t\u3000]*#([^\r\n]+)")
_CONTROL = re.compile(
    r"(setrandom|random|rondam|endrandom|if\s?end|elseif|else|if|end\s?if|setswitch|switch|case|skip|def|endsw)"
    r"(?![a-z])\s*(\d*)",
    re.IGNORECASE,
)


@dataclass
class _Block:
    """An open #IF or #SWITCH."""

    is_switch: bool
    value: float  # what was drawn
    is_reached: bool  # whether the lines around it count
    is_on: bool = False
    was_taken: bool = False

    def offer(self, matches: bool) -> None:
        falls_through = self.is_switch and self.is_on
        self.is_on = self.is_reached and (falls_through or (matches and not self.was_taken))
        self.was_taken |= self.is_on


class Branches:
    def __init__(self) -> None:
        self.draws = 0
        self._random = random.Random(SEED)
        self._blocks: list[_Block] = []
        self._drawn: list[tuple[int, float]] = []  # each open #RANDOM's depth in blocks, and its value

    def commands(self, text: str) -> Iterator[str]:
        """The lines that count, without their #."""
        for count, line in enumerate(_COMMAND.finditer(text)):
            if count > _MAX_COMMANDS:
                raise Take0Error(f"it has more than the limit of {_MAX_COMMANDS:,} commands")
            if control := _CONTROL.match(line[1]):
                self._follow("".join(control[1].lower().split()), number(control[2]))
            elif self._is_on:
                yield line[1].rstrip()

    @property
    def _is_on(self) -> bool:
        return not self._blocks or self._blocks[-1].is_on

    def _follow(self, word: str, value: float) -> None:
        blocks = self._blocks
        if word in ("random", "rondam", "setrandom"):
            self._drawn.append((len(blocks), value if word == "setrandom" else self._draw(value)))
        elif word == "endrandom":
            if self._is_in_if_of_last_random():
                self._close()
            del self._drawn[-1:]
        elif word == "if":
            if self._is_in_if_of_last_random():  # its #ENDIF was left out
                self._close()
            self._open(False, self._drawn[-1][1] if self._drawn else math.nan)
            blocks[-1].offer(value == blocks[-1].value)
        elif word in ("switch", "setswitch"):
            self._open(True, value if word == "setswitch" else self._draw(value))
        elif word in ("case", "def", "skip", "endsw"):
            self._follow_switch(word, value)
        elif blocks and not blocks[-1].is_switch:
            if word in ("else", "elseif"):
                blocks[-1].offer(word == "else" or value == blocks[-1].value)
            else:
                self._close()

    def _follow_switch(self, word: str, value: float) -> None:
        blocks = self._blocks
        depth = next((depth for depth in reversed(range(len(blocks))) if blocks[depth].is_switch), None)
        if depth is None:
            return
        if word == "skip":
            if self._is_on:
                for block in blocks[depth:]:
                    block.is_on = False
            return
        while len(blocks) > depth + (word != "endsw"):
            self._close()
        if word != "endsw":
            blocks[-1].offer(word == "def" or value == blocks[-1].value)

    def _is_in_if_of_last_random(self) -> bool:
        is_in_if = bool(self._blocks) and not self._blocks[-1].is_switch
        return is_in_if and (not self._drawn or self._drawn[-1][0] < len(self._blocks))

    def _draw(self, highest: float) -> float:
        if not self._is_on or not highest >= 1:
            return math.nan
        self.draws += highest > 1
        return 1 + math.floor(self._random.random() * highest)  # only random() is the same in every Python

    def _open(self, is_switch: bool, value: float) -> None:
        if len(self._blocks) >= _MAX_DEPTH:
            raise Take0Error(f"its #IF and #SWITCH blocks are nested past the limit of {_MAX_DEPTH:,}")
        self._blocks.append(_Block(is_switch, value, self._is_on))

    def _close(self) -> None:
        self._blocks.pop()
        while self._drawn and self._drawn[-1][0] > len(self._blocks):
            self._drawn.pop()
