"""The nine dancers, from the shoulders up. Each wears a sign of her rule."""

from take0.cryptview.art.pen import (
    AMBER,
    BONE,
    WHITE,
    bands,
    blob,
    both,
    curve,
    flat,
    hexagon,
    limb,
    line,
    oval,
    poly,
    put,
    spot,
    star,
)
from take0.ui import theme
from take0.ui.render.vectors import OUTLINE, Figure
from take0.ui.theme import Color

COLORS: dict[str, Color] = {
    "Harrow": (255, 196, 80), "Vesper": (140, 140, 255), "Fever": (255, 100, 70),
    "Knap": (200, 206, 196), "Mirra": (100, 226, 236), "Toll": (226, 170, 100),
    "Volta": (200, 240, 80), "Mason": (255, 160, 60), "Buck": (255, 130, 190),
}  # fmt: skip
_SMILE = line("-8,25 0,31 8,25", 3, (150, 30, 60))
_GRIN = blob(WHITE, "-12,22 -12,22 12,22 12,22 0,36")
_STERN = line("-7,27 7,26", 3, (150, 30, 60))
_SHUT = both(line("-23,2 -15,9 -7,3", 3) + line("-22,4 -26,8", 2))


def _eye(color: Color) -> Figure:
    iris = spot(color, -14, 3, 5.5) + spot(OUTLINE, -14, 3, 2.8) + spot(WHITE, -16, 1, 1.6)
    return flat(blob(WHITE, "-26,0 -14,-6 -4,5 -16,12")) + iris + line("-28,-3 -14,-5 -5,4", 3.2)


def _bust(name: str, skin: Color, behind: Figure, face: Figure, before: Figure) -> Figure:
    color = COLORS[name]
    ground = hexagon(
        theme.mixed(color, OUTLINE, 0.72),
        0,
        0,
        78,
        flat(star(theme.mixed(color, OUTLINE, 0.55), 0, 0, 110, 40, 12)),
    )
    gown = poly(color, "-12,40 -40,48 -44,53 0,78 44,53 40,48 12,40") + poly(
        skin, "-8,28 8,28 12,44 0,56 -12,44"
    )
    head = blob(skin, "-32,-36 32,-36 33,16 0,46 -33,16") + both(
        spot(theme.mixed(skin, (255, 80, 90), 0.3), 19, 16, 5, 3)
    )
    return ground + behind + gown + head + line("1,12 -2,17 1,18", 1.6) + face + before


def _fringe(color: Color) -> Figure:
    return both(blob(color, "3,-42 -30,-42 -40,-8 -33,14 -33,14 -24,-14 3,-24"))


def _harrow() -> Figure:
    hair = (130, 76, 44)
    feelers = both(curve(hair, 2.5, "-10,-36 -14,-56 -28,-58") + oval(AMBER, -30, -57, 6))
    buns = both(oval(hair, -38, 22, 11) + oval(hair, -38, 2, 13))
    return _bust(
        "Harrow",
        (250, 206, 164),
        feelers + buns,
        both(_eye((200, 130, 20))) + _SMILE,
        _fringe(hair) + hexagon(AMBER, 0, -30, 9),
    )


def _vesper() -> Figure:
    night = (66, 58, 150)
    hood = blob(night, "0,-72 0,-72 44,-36 52,44 0,56 -52,44 -44,-36")
    moon = blob((255, 240, 170), "6,-52 6,-52 -12,-48 -12,-28 8,-26 8,-26 -3,-34 -3,-44")
    lantern = oval((255, 240, 170), 44, 36, 11, 14, spot(WHITE, 44, 38, 5, 7)) + limb(night, 4, "37,22 51,22")
    return _bust("Vesper", (206, 200, 240), hood, _SHUT + _SMILE, _fringe(night) + moon + lantern)


def _fever() -> Figure:
    flames = poly(
        (255, 90, 40),
        "-34,30 -58,0 -46,-4 -58,-40 -36,-32 -34,-68 -14,-48 4,-78 16,-48 40,-66 38,-32 60,-38 46,-4 58,4 34,30",
    )
    fringe = poly(
        AMBER,
        "-34,-4 -36,-40 -18,-34 -12,-56 2,-40 20,-54 22,-34 37,-38 34,-4 20,-22 12,-12 0,-26 -14,-14 -20,-22",
    )
    return _bust("Fever", (190, 116, 84), flames, both(_eye((255, 60, 30))) + _GRIN, fringe)


def _knap() -> Figure:
    flint = poly((120, 126, 140), "-36,0 -42,-30 -18,-46 20,-48 42,-28 36,-2 26,-20 4,-14 -24,-22")
    bone = (
        limb(BONE, 7, "-34,-60 34,-50")
        + oval(BONE, -37, -64, 6)
        + oval(BONE, -38, -56, 6)
        + oval(BONE, 38, -54, 6)
        + oval(BONE, 37, -46, 6)
    )
    patch = (
        line("-32,-12 32,12", 3)
        + spot(OUTLINE, 15, 4, 10, 9)
        + line("-24,15 -12,17", 3, WHITE)
        + line("-22,21 -12,22", 3, WHITE)
    )
    return _bust(
        "Knap",
        (214, 160, 120),
        bone + oval((120, 126, 140), 0, -54, 14),
        _eye((90, 150, 120)) + patch + _STERN,
        flint,
    )


def _mirra() -> Figure:
    dark, light = (40, 70, 120), (220, 250, 255)
    lock = "3,-46 -36,-46 -50,0 -46,40 -46,40 -28,30 -28,-12 3,-20"
    left, right = both(blob(light, lock))[:1], both(blob(dark, lock))[1:]
    mask = flat(blob(dark, "0,-34 0,-34 -32,-34 -32,16 0,40 0,40"))
    arrows = poly(AMBER, "-28,-56 -14,-68 -14,-60 14,-60 14,-68 28,-56 14,-44 14,-52 -14,-52 -14,-44")
    return _bust(
        "Mirra",
        (226, 240, 250),
        (),
        mask + both(_eye((30, 200, 220))) + line("-9,29 -4,24 0,27 4,30 9,24", 3, (240, 90, 140)),
        left + right + arrows,
    )


def _toll() -> Figure:
    bell = blob(
        (210, 150, 70),
        "-16,-62 16,-62 32,-44 34,-22 54,-8 54,-8 -54,-8 -54,-8 -34,-22 -32,-44",
        bands((130, 80, 40), 3, -22, -42),
    )
    skull = both(spot(OUTLINE, 14, 5, 9, 10) + spot((255, 90, 70), 13, 6, 3)) + line("-13,27 13,27", 2)
    teeth = sum((line(f"{x},23 {x},31", 1.8) for x in (-8, -3, 3, 8)), ())
    return _bust(
        "Toll",
        BONE,
        blob((50, 36, 56), "-40,-20 40,-20 52,52 -52,52") + oval((210, 150, 70), 0, -65, 8),
        skull + teeth,
        bell,
    )


def _volta() -> Figure:
    bolt = poly((230, 255, 90), "-22,-34 -54,-62 -48,-34 -68,-30 -48,-8 -62,6 -38,36 -42,6 -28,0")
    fringe = poly(
        (70, 170, 120), "-35,4 -36,-34 -10,-48 26,-44 36,-26 34,-2 22,-22 2,-12 6,-26 -22,-10 -20,-22"
    )
    wink = line("24,-1 8,4 23,9", 3)
    return _bust("Volta", (150, 100, 76), both(bolt), _eye((120, 210, 40)) + wink + _GRIN, fringe)


def _mason() -> Figure:
    comb = sum(
        (
            hexagon(AMBER, x, y, 13, flat(hexagon((200, 110, 20), x, y, 7)))
            for x, y in ((-12, -54), (12, -54), (-36, -14), (36, -14), (-24, -34), (0, -34), (24, -34))
        ),
        (),
    )
    trowel = put(
        limb((150, 96, 60), 5, "0,4 0,22") + poly((206, 214, 230), "0,-30 13,0 0,7 -13,0"), 50, 26, turn=15
    )
    return _bust(
        "Mason",
        (240, 186, 140),
        blob((200, 110, 20), "-42,-34 42,-34 44,34 -44,34"),
        both(_eye((130, 80, 40))) + _STERN,
        comb + trowel,
    )


def _buck() -> Figure:
    horn = curve(BONE, 12, "-16,-34 -34,-62 -64,-44 -60,-8 -42,-14 -46,-30")
    curls = sum(
        (
            oval((255, 150, 200), x, y, 13)
            for x, y in ((-28, -20), (28, -20), (-16, -33), (16, -33), (0, -29))
        ),
        (),
    )
    freckles = both(spot((150, 80, 50), 16, 16, 1.2) + spot((150, 80, 50), 22, 15, 1.2))
    return _bust(
        "Buck",
        (246, 200, 170),
        both(horn + oval((255, 150, 200), -32, 10, 12, 22)),
        both(_eye((170, 60, 160))) + freckles + _GRIN,
        curls,
    )


DANCERS = {
    "Harrow": _harrow, "Vesper": _vesper, "Fever": _fever, "Knap": _knap, "Mirra": _mirra,
    "Toll": _toll, "Volta": _volta, "Mason": _mason, "Buck": _buck,
}  # fmt: skip
