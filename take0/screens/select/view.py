"""How the player has song select set up. It is kept between starts."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from take0.store.remembered import Place

TOP_LEVEL = 15
KEY_FILTERS = (0, 4, 5, 6, 7, 8)
LEVEL_BANDS = ((0, 0), (0, 2), *((level, level + 1) for level in range(2, 10)), (10, 0))

_Level = Annotated[int, Meta(ge=0, le=TOP_LEVEL)]


class Order(StrEnum):
    TITLE = "Title"
    ARTIST = "Artist"
    DIFFICULTY = "Difficulty"
    BPM = "BPM"
    LENGTH = "Length"
    ADDED = "Date added"
    BEST = "Best score"
    PLAYED = "Last played"


class Shelf(StrEnum):
    ALL = "All songs"
    FAVOURITES = "Favourites"
    COLLECTION = "Collection"
    HIDDEN = "Hidden"


class View(Place, frozen=True, kw_only=True):
    order: Order = Order.TITLE
    reverse: bool = False
    by_pack: bool = False
    romanized: bool = False
    key_mode: Literal[0, 4, 5, 6, 7, 8] = 0  # 0 is all
    level_from: _Level = 0
    level_below: _Level = 0  # 0 is no limit
    shelf: Shelf = Shelf.ALL
    collection: str = ""  # its name, while the shelf is a collection
    comparisons: str = ""  # those in the search box, such as "stars>4"
    mods: tuple[str, ...] = ()
    rate: float = 1.0
    song_key: str = ""
    chart_hash: str = ""

    @property
    def level_label(self) -> str:
        if self.level_below:
            return f"Difficulty {self.level_from}–{self.level_below}"
        return f"Difficulty {self.level_from}+" if self.level_from else "Any difficulty"
