"""The player's named lists of songs."""

from take0.files.text import clean_line, folded
from take0.store.profile.table import Table

MAX_NAME_CHARS = 40


class Collections:
    """Each song in each collection is a value of its own, so two machines' additions both survive a merge.

    A key is the collection's name, a line break and `SongEntry.key`. A collection lasts while it has a song.
    """

    def __init__(self, members: Table[bool]) -> None:
        self._members = members

    def names(self) -> list[str]:
        return sorted({name for name, _ in self._pairs()}, key=lambda name: (folded(name), name))

    def name_for(self, typed: str) -> str:
        """The collection that typed text means: one that differs only in letter case, or else a new one."""
        name = clean_line(clean_line(typed)[:MAX_NAME_CHARS])
        return next((known for known in self.names() if folded(known) == folded(name)), name)

    def songs(self, name: str) -> set[str]:
        return {song_key for holder, song_key in self._pairs() if holder == name}

    def holds(self, name: str, song_key: str) -> bool:
        return self._members.get(f"{name}\n{song_key}", False)

    def put(self, name: str, song_key: str, is_member: bool) -> None:
        self._members[f"{name}\n{song_key}"] = is_member

    def _pairs(self) -> list[tuple[str, str]]:
        parts = (key.partition("\n") for key in self._members.keys_set())
        return [(name, song_key) for name, _, song_key in parts]
