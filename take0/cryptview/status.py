"""The status bar: hearts, gear, multiplier and chain, score, floor and dancer. Below it, the gap to a ghost."""

from take0.crypt.gear import Pickup
from take0.crypt.world import BEATS_PER_MULTIPLIER, World
from take0.cryptview.art.dancers import COLORS
from take0.cryptview.kit import BAR_DANCER_SIDE, BOARD_TOP, Kit
from take0.ui import theme
from take0.ui.render.stage import Stamp
from take0.ui.theme import Color

_MIDDLE = BOARD_TOP / 2 - 1
_EMPTY: Color = (54, 46, 72)


def status_stamps(kit: Kit, world: World) -> list[Stamp]:
    bee, dancer = world.bee, world.floor.dancer
    hearts = [
        kit.put(kit.hearts[index < bee.hearts], 34 + 35 * index, _MIDDLE) for index in range(bee.max_hearts)
    ]
    worn = [pickup for pickup, has in ((Pickup.SHELL, bee.has_shell), (Pickup.RING, bee.has_ring)) if has]
    return [
        *hearts,
        kit.put(kit.items[world.weapon], 228, _MIDDLE),
        *_labelled(kit, 256, "WEAPON", world.weapon.name, theme.WHITE),
        *(kit.put(kit.items[pickup], 390 + 34 * index, _MIDDLE) for index, pickup in enumerate(worn)),
        *_chain(kit, world, 456),
        kit.put(kit.words("SCORE", 11, theme.MUTED), 662, 14, "left"),
        kit.put(kit.words(f"{bee.score:,}", 30, theme.WHITE, "BoldItalic"), 660, 39, "left"),
        kit.put(kit.words("FLOOR", 11, theme.MUTED), 796, 14, "left"),
        kit.put(kit.words(str(world.floor.number), 30, theme.WHITE, "BoldItalic"), 794, 39, "left"),
        kit.put(kit.dancers[dancer.name, BAR_DANCER_SIDE], 888, _MIDDLE),
        kit.put(kit.words(dancer.name, 19, COLORS[dancer.name]), 922, 21, "left"),
        kit.put(
            kit.words(dancer.rule, 12 if len(dancer.rule) > 44 else 14, theme.MUTED, "Medium"),
            922,
            43,
            "left",
        ),
    ]


def ghost_stamps(kit: Kit, name: str, lead: int) -> list[Stamp]:
    """The gap to a ghost. It lies on the floor's outer wall, where nothing ever stands."""
    canvas, y = kit.canvas, BOARD_TOP + 22
    fitted = canvas.fonts.fit(name, "Bold", canvas.px(16), canvas.px(130))
    gap = kit.words(f"{lead:+,}" if lead else "0", 24, theme.lead_color(lead), "BoldItalic")
    return [
        kit.panel((994, y - 17, 270, 34), theme.faded(theme.INK, 0.9), 10),
        kit.put(kit.words("VS", 12, theme.VIOLET), 1006, y + 1, "left"),
        kit.put(kit.words(fitted, 16), 1030, y, "left"),
        kit.put(gap, 1252, y, "right"),
    ]


def _labelled(kit: Kit, left: float, label: str, text: str, color: Color) -> list[Stamp]:
    return [
        kit.put(kit.words(label, 11, theme.MUTED), left, 19, "left"),
        kit.put(kit.words(text, 18, color), left, 38, "left"),
    ]


def _chain(kit: Kit, world: World, left: float) -> list[Stamp]:
    """Eight cells fill toward the next multiplier, and stay full at the highest."""
    bee = world.bee
    is_highest = bee._replace(chain=bee.chain + BEATS_PER_MULTIPLIER).multiplier == bee.multiplier
    filled = BEATS_PER_MULTIPLIER if is_highest else bee.chain % BEATS_PER_MULTIPLIER
    color = theme.GOLD if bee.multiplier > 1 else theme.MUTED
    cells = range(BEATS_PER_MULTIPLIER)
    return [
        kit.put(kit.words(f"×{bee.multiplier}", 34, color, "BoldItalic"), left, _MIDDLE, "left"),
        kit.put(kit.words(f"CHAIN {bee.chain}", 13, theme.MUTED), left + 54, 20, "left"),
        *(
            kit.panel((left + 54 + 16 * n, 33, 13, 13), theme.GOLD if n < filled else _EMPTY, 3)
            for n in cells
        ),
    ]
