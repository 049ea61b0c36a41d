"""The four queens, who stand taller than their tile."""

from collections.abc import Callable

from take0.cryptview.art.pen import (
    AMBER,
    BONE,
    GLARE,
    WHITE,
    WING,
    bands,
    blob,
    both,
    curve,
    eye,
    eyes,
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

_CROWN = poly(AMBER, "-13,0 -18,-19 -7,-9 0,-24 7,-9 18,-19 13,0", spot(GLARE, 0, -6, 3))


def _empress(up: bool) -> Figure:
    pale, hem = (236, 232, 255), 66 if up else 56
    folds = both(line(f"-4,-10 {-hem * 0.45},40", 2.5, (160, 150, 220))) + bands((150, 200, 255), 5, 28)
    gown = poly(
        pale,
        f"-9,-18 9,-18 {hem * 0.6},4 {hem},{38 - 14 * up} {hem * 0.55},33 14,41 0,35 "
        f"-14,41 {-hem * 0.55},33 {-hem},{38 - 14 * up} {-hem * 0.6},4",
        folds,
    )
    arm = limb(pale, 4, "-10,-18 -32,-26 -44,-46" if up else "-10,-18 -24,-4 -6,2")
    face = blob(WHITE, "-19,-62 19,-62 18,-36 0,-22 -18,-36") + both(
        poly(GLARE if up else (70, 120, 240), "-14,-48 -4,-42 -11,-38")
    )
    return (
        star((160, 180, 250), 0, -40, 47, 27, 9)
        + gown
        + both(arm)
        + face
        + line("-3,-31 3,-31")
        + put(_CROWN, 0, -58)
    )


def _mother(up: bool) -> Figure:
    skin = (250, 190, 170)
    eggs = sum(
        (
            spot(WHITE, x, y, 6, 8) + spot((220, 130, 130), x, y + 1, 2.5)
            for x, y in ((-38, 2), (-22, -10), (-22, 16), (-6, 2))
        ),
        (),
    )
    sac = oval(skin, -16, 4 - 4 * up, 44, 33 + 4 * up, stripes((226, 140, 140), 3, -46, -28, -10) + eggs)
    jaws = both(put(poly(BONE, "0,0 -8,10 2,22 1,10 7,2"), -11, 11, turn=35 * up))
    head = jaws + oval((190, 80, 110), 0, 0, 22, 19) + eyes(9, -1, 6.5, up) + put(_CROWN, 0, -16)
    legs = limb((190, 80, 110), 5, "22,14 20,38") + limb((190, 80, 110), 5, "32,10 46,22 44,38")
    return sac + legs + oval((190, 80, 110), 26, 6, 16, 20) + put(head, 32, -32 if up else -20)


def _regent(up: bool) -> Figure:
    orange = (255, 140, 30)
    wings = blob(WING, "0,0 -26,-30 -60,-34 -60,-34 -40,0") + blob(WING, "0,2 -34,2 -50,20 -50,20 -18,18")
    tail = poly(WHITE, "-5,26 5,26 0,50") + blob(
        orange, "0,-14 26,2 12,28 0,36 -12,28 -26,2", bands(OUTLINE, 6, 2, 15, 26)
    )
    lance = put(
        poly((220, 226, 240), "-6,0 0,-58 6,0") + limb(AMBER, 4, "-8,0 8,0 0,0 0,12"),
        26,
        -4,
        turn=75 if up else 10,
    )
    head = blob(orange, "-27,-58 27,-58 18,-30 0,-18 -18,-30") + eyes(11, -42, 7, True) + put(_CROWN, 0, -55)
    return (
        both(put(wings, -8, -24, turn=24 * up)) + tail + star((150, 30, 50), 0, -18, 24, 16, 9) + head + lance
    )


def _dowager(up: bool) -> Figure:
    wax = (246, 214, 140)
    comb = sum(
        (
            hexagon((214, 160, 70), x, y, 7)
            for x, y in ((-24, 22), (-8, 22), (8, 22), (24, 22), (-16, 9), (0, 9), (16, 9))
        ),
        (),
    )
    body = blob(wax, "-26,-26 26,-26 38,10 54,40 54,40 -54,40 -54,40 -38,10", comb)
    candle = limb(WHITE, 7, "0,0 0,-14") + blob(GLARE if up else AMBER, "0,-36 0,-36 8,-20 0,-15 -8,-20")
    arm = curve(wax, 10, "-26,-14 -50,-18 -48,-42" if up else "-26,-14 -44,-4 -44,14") + oval(
        wax, -46, -44 if up else 16, 10
    )
    head = blob(wax, "-26,-52 26,-52 26,-14 17,-2 12,-16 -6,-12 -14,2 -19,-14 -26,-16")
    face = (
        eye(-10, -34, 5.5, up)
        + oval(AMBER, 10, -34, 9)
        + eye(10, -34, 5.5, up)
        + spot(OUTLINE, 0, -20, 7, 5 if up else 1.6)
    )
    return body + both(arm) + both(put(candle, -17, -46, 0.85, -14)) + put(candle, 0, -50) + head + face


QUEENS: dict[str, Callable[[bool], Figure]] = {
    "Pale Empress": _empress,
    "Brood Mother": _mother,
    "Hornet Regent": _regent,
    "Wax Dowager": _dowager,
}
