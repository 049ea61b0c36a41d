"""The card that opens a floor: its dancer, her rule, and the foes that are new."""

from take0.crypt.foes import new_on, queen_of
from take0.crypt.places import COLUMNS
from take0.crypt.world import World
from take0.cryptview.art.dancers import COLORS
from take0.cryptview.kit import BOARD_BOTTOM, BOARD_TOP, CARD_DANCER_SIDE, Kit
from take0.ui import theme
from take0.ui.render.stage import Stamp

_WIDTH, _HEAD, _ROW = 700, 256, 76
_PAPER, _EDGE = (20, 15, 38), (150, 120, 210)


def card_stamps(kit: Kit, world: World) -> list[Stamp]:
    """It lies on the side away from the bee, so that the player can find the bee meanwhile."""
    number, dancer = world.floor.number, world.floor.dancer
    kinds, color = new_on(number), COLORS[dancer.name]
    if (queen := queen_of(number)) and queen not in kinds:
        kinds.append(queen)
    height = _HEAD + _ROW * len(kinds) + 12 * bool(kinds)
    left = 490 if world.at[0] < COLUMNS / 2 else theme.WIDTH - 490 - _WIDTH
    top, text_left = (BOARD_TOP + BOARD_BOTTOM - height) / 2, left + 268
    rule = kit.canvas.wrap(dancer.rule, _WIDTH - 290, 24)
    stamps = [
        kit.panel((left, top, _WIDTH, height), _PAPER, 18, _EDGE),
        kit.put(kit.dancers[dancer.name, CARD_DANCER_SIDE], left + 136, top + _HEAD / 2),
        kit.put(kit.words(f"FLOOR {number} IS HELD BY", 16, theme.MUTED), text_left, top + 56, "left"),
        kit.put(kit.words(dancer.name, 62, color, "BoldItalic"), text_left, top + 104, "left"),
    ]
    for row, line in enumerate(rule):
        stamps.append(kit.put(kit.words(line, 24, face="Medium"), text_left, top + 164 + 32 * row, "left"))
    for row, kind in enumerate(kinds):
        y = top + _HEAD + _ROW * (row + 0.5)
        title = f"Queen: {kind.name}" if kind.is_queen else f"New: {kind.name}"
        stamps += [
            kit.panel((left + 16, y - 35, _WIDTH - 32, 70), (42, 34, 70), 10),
            kit.put(kit.card_foes[kind.name], left + 64, y),
            kit.put(
                kit.words(title, 20, theme.GOLD if kind.is_queen else theme.WHITE), left + 116, y - 13, "left"
            ),
            kit.put(kit.words(kind.about, 17, theme.MUTED, "Medium"), left + 116, y + 13, "left"),
        ]
    return stamps
