"""Keys that are still being tapped after a song has ended."""

from collections.abc import Collection

from take0.ui.input.keyboard import Key

_STILL_S = 1.0  # longer than the gap between two taps, even at 60 BPM


class Tapping:
    """Keeps a song's keys from acting on the screen after it, until the player's hands have been still."""

    def __init__(self) -> None:
        self._places: Collection[str] = ()
        self._until_s = 0.0

    def tapped(self, places: Collection[str], wall_s: float) -> None:
        """Note that one of a song's keys, which are at `places`, went down."""
        self._places, self._until_s = places, wall_s + _STILL_S

    def stop(self) -> None:
        self._places = ()

    def goes_on(self, wall_s: float) -> bool:
        return bool(self._places) and wall_s <= self._until_s

    def takes(self, key: Key) -> bool:
        """Whether a press is one more tap. Any other key shows that the player has seen the new screen."""
        if key.place in self._places and self.goes_on(key.wall_s):
            self.tapped(self._places, key.wall_s)
            return True
        self.stop()
        return False
