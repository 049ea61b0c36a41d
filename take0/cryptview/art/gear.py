"""The bee, its weapons and the pick-ups."""

from take0.crypt.gear import Pickup
from take0.cryptview.art.pen import (
    AMBER,
    BONE,
    WHITE,
    WING,
    blob,
    both,
    curve,
    eye,
    flat,
    hexagon,
    limb,
    line,
    oval,
    poly,
    put,
    spot,
    star,
    stripes,
)
from take0.ui.render.vectors import OUTLINE, Figure
from take0.ui.theme import Color

_WOOD: Color = (150, 96, 60)
_FUR: Color = (255, 208, 48)

# Each points up.
WEAPONS: dict[str, Figure] = {
    "Bone dagger": limb(_WOOD, 7, "0,10 0,26")
    + both(oval(BONE, 4, 30, 5.5))
    + blob(WHITE, "-8,10 -11,-12 3,-38 3,-38 10,-10 8,10", line("0,6 1,-18", 2, (180, 170, 150)))
    + limb(BONE, 6, "-13,10 13,10"),
    "Thorn spear": limb(_WOOD, 5, "0,46 0,-14")
    + poly((130, 226, 110), "0,-54 9,-28 17,-30 8,-12 0,-8 -8,-12 -17,-30 -9,-28")
    + limb((230, 70, 80), 4, "-5,-6 5,-4"),
    "Wing scythe": curve(_WOOD, 5, "-10,44 -4,6 -12,-36")
    + blob(
        WING,
        "-14,-40 -14,-40 22,-46 44,-6 44,-6 16,-24 -10,-20",
        line("-10,-32 16,-35 36,-16", 2, (100, 150, 220)),
    ),
    "Silk flail": curve(WHITE, 2.5, "-14,6 -18,-30 4,-40 16,-20")
    + limb(_WOOD, 7, "-12,38 -14,6")
    + star(BONE, 18, -8, 23, 13, 8)
    + oval((226, 190, 255), 18, -8, 14, marks=line("4,-16 32,-6", 2, WHITE) + line("4,-6 32,2", 2, WHITE)),
}


def heart(color: Color) -> Figure:
    return blob(color, "0,-12 0,-12 12,-30 34,-20 30,6 0,30 0,30 -30,6 -34,-20 -12,-30")


def honey(size: float) -> Figure:
    drop = blob((255, 214, 40), "0,-32 0,-32 24,4 16,26 -16,26 -24,4") + spot(WHITE, -8, 5, 3.5, 7)
    return put(drop, size=size)


PICKUPS: dict[Pickup, Figure] = {
    Pickup.HEART: heart((255, 70, 100)) + spot(WHITE, -16, -13, 5, 4),
    Pickup.RING: curve((255, 220, 110), 6, "0,-10 20,-8 22,26 -22,26 -20,-8 0,-10")
    + hexagon((255, 140, 20), 0, -15, 16)
    + flat(star(WHITE, -5, -20, 8, 2, 4)),
    Pickup.SHELL: blob((250, 226, 160), "0,-32 0,-32 28,-22 28,-22 28,14 0,34 0,34 -28,14 -28,-22 -28,-22")
    + hexagon(AMBER, 0, -2, 14),
    Pickup.JELLY: blob((214, 160, 255), "-16,-18 16,-18 30,0 24,32 -24,32 -30,0")
    + limb(AMBER, 8, "-15,-20 15,-20")
    + put(heart(WHITE), 0, 8, 0.42),
    Pickup.SMOKE: oval((170, 184, 210), -17, 2, 15)
    + oval((170, 184, 210), 17, 4, 15)
    + oval((206, 216, 236), 0, -11, 19)
    + blob((206, 216, 236), "-28,2 28,2 24,26 -24,26")
    + flat(limb((70, 80, 130), 3.5, "-7,-6 7,-6 -7,9 7,9")),
}


def bee(weapon: str, wings_up: bool = False, is_dead: bool = False) -> Figure:
    """It faces right, and wears a red scarf that no foe has."""
    wings = put(oval(WING, 0, -19, 10, 19), -8, -6, turn=-22 if wings_up else -62) + put(
        oval(WHITE, 0, -20, 11, 20), -4, -8, turn=-2 if wings_up else -36
    )
    body = poly(WHITE, "-32,12 -48,22 -30,24") + oval(
        _FUR, -11, 14, 25, 20, stripes((50, 30, 40), 7, -23, -8)
    )
    scarf = poly((240, 60, 80), f"0,2 -20,{-2 - 6 * wings_up} -15,4 -22,9 2,10") + curve(
        (240, 60, 80), 7, "-4,4 10,15 26,8"
    )
    feelers = (
        curve(_FUR, 1.5, "6,-26 4,-38 -2,-42")
        + oval(_FUR, -2, -43, 4)
        + curve(_FUR, 1.5, "18,-26 22,-38 28,-41")
        + oval(_FUR, 29, -42, 4)
    )
    crosses = sum((line(f"{x - 4},-15 {x + 4},-7") + line(f"{x + 4},-15 {x - 4},-7") for x in (7, 22)), ())
    face = (
        (crosses if is_dead else eye(7, -11, 7) + eye(23, -11, 6))
        + line("11,1 16,5 21,1")
        + spot((255, 140, 100), -1, -1, 4, 2.5)
    )
    feet = flat(limb(OUTLINE, 4, "-14,32 -16,39") + limb(OUTLINE, 4, "0,30 1,38"))
    figure = wings + feet + body + scarf + feelers + oval(_FUR, 12, -9, 21, 20) + face
    if is_dead:
        return put(figure, 0, 10, turn=-150)
    return figure + put(WEAPONS[weapon], 38, 8, 0.72, 22) + oval(_FUR, 30, 22, 5)
