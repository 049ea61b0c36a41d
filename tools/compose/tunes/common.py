"""Patterns that several tunes share."""

from .. import drums
from ..notation import every, held, hits
from ..score import Role, Track

FOUR_ON_THE_FLOOR = "x..."
BACKBEAT = "....x..."
LAST_NOTE = "-" * 19 + "." * 12  # follows the symbol of a two-bar ending's only note

CRASH = Track(drums.cymbal(0.55, 3500), Role.CRASH, -30, pan=-0.15, reverb=0.3)
RISER = Track(drums.riser, Role.TEXTURE, -27, reverb=0.4)

# Four bars of build-up. The last beat is empty, to set off the drop.
BUILD = {
    "kick": hits(FOUR_ON_THE_FLOOR, "x...x...x......."),
    "snare": hits(",...,...,...,... ,.,.,.,.o.,.o.,. o.o.o.o.o.o.o.o. ooooooooxxxxx..."),
    "riser": hits(held(4)),
}
FINAL_HIT = {"kick": every(2), "crash": every(2)}
