"""An axis of a pad as a switch with two directions. Values run from -1 to 1."""

_PRESS, _RELEASE = 0.5, 0.35  # shares of the travel; the gap keeps a trembling thumb from pressing twice
_END = 0.9  # beyond this, an axis is at one of its ends
_SMALL_STEP = 0.25
_TURN = 0.02  # the least turn that presses: over two steps of an 8-bit encoder, which can flicker by one
STILL_S = 0.1  # a turntable that hasn't moved for this long is released


class Axis:
    """A stick, a trigger or a turntable. `direction` is 1 or -1 while it is pressed, else 0.

    SDL's first report of an axis is where it rests: a stick in the middle, a trigger at one end and a
    turntable anywhere. A turntable that rests like one of the others shows itself when it first wraps round.
    """

    def __init__(self, value: float, rest: float | None = None) -> None:
        """`rest` is given for an axis whose kind is known."""
        self._may_turn = rest is None
        self.seems_to_turn = self._may_turn and _RELEASE < abs(value) < _END
        self._rest = rest if rest is not None else round(value) if abs(value) >= _END else 0
        self._value = value
        self._last_step = self._turned = 0.0
        self.direction = 0
        self.moved_s = 0.0  # when it last turned far enough to count

    def move(self, value: float, wall_s: float, turns: bool | None) -> bool:
        """Take a new value. `turns` says whether this is a turntable, if the player has. Returns whether it is."""
        jump = value - self._value
        step = (jump + 1) % 2 - 1  # the shorter way round
        wrapped = abs(jump) > 2 - _SMALL_STEP and 0 < abs(self._last_step) < _SMALL_STEP
        if self._may_turn and wrapped and step * self._last_step >= 0:
            self.seems_to_turn = True
        self._value, self._last_step = value, jump
        turns = self.seems_to_turn if turns is None else turns
        if turns:
            self._turn(step, wall_s)
        else:
            self._push(value)
        return turns

    def _turn(self, step: float, wall_s: float) -> None:
        self._turned += step
        if abs(self._turned) >= _TURN or self._turned * self.direction > 0:
            self.direction = 1 if self._turned > 0 else -1
            self._turned, self.moved_s = 0.0, wall_s

    def _push(self, value: float) -> None:
        travel = (value - self._rest) / (1 + abs(self._rest))
        direction = 1 if travel > 0 else -1
        self.direction = (
            direction if abs(travel) >= (_RELEASE if direction == self.direction else _PRESS) else 0
        )
