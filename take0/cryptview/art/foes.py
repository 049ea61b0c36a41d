"""The sixteen foes, at rest and risen (`up`). Each has an outline of its own, so colour is never needed."""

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


def _grub(up: bool) -> Figure:
    skin = (244, 228, 190)
    rings = ((-26, 28, 9), (-14, 23, 13), (0, 12, 15)) if up else ((-34, 29, 8), (-21, 24, 13), (-3, 20, 16))
    head = oval((255, 186, 150), 0, 0, 18) + eye(-3, -3, 6, up) + eye(11, -3, 5, up) + line("1,9 6,12 11,9")
    body = sum(
        (oval(skin, x, y, size, marks=spot((196, 140, 90), x, y + 2, 2.5)) for x, y, size in rings), ()
    )
    return body + (put(head, 12, -12) if up else put(head, 20, 17))


def _husk(up: bool) -> Figure:
    shell, dark = (208, 200, 150), (136, 122, 92)
    arm = limb(shell, 8, "-20,2 -36,-8 -36,-30" if up else "-20,2 -30,14 -29,30")
    glow = GLARE if up else (190, 255, 150)
    head = blob(shell, "-26,-38 22,-42 27,-6 12,4 -14,4 -27,-8", line("4,-42 -2,-32 6,-27 2,-21"))
    face = both(spot(OUTLINE, 11, -18, 8, 9) + spot(glow, 10, -16, 3.4)) + spot(
        OUTLINE, 0, -3, 6, 5 if up else 2
    )
    body = poly(shell, "-19,-4 19,-4 21,28 12,23 6,30 -3,23 -11,30 -21,25", bands(dark, 5, 8, 18))
    return (
        both(limb(dark, 8, "-10,24 -11,37") + arm + line("-12,-38 -18,-49 -27,-44", 4, dark))
        + body
        + head
        + face
    )


def _mite(up: bool) -> Figure:
    red = (240, 84, 70)
    legs = both(limb(red, 3, "-12,24 -24,28 -27,37") + limb(red, 3, "-6,28 -11,38"))
    y = 4 if up else 12
    fangs = both(poly(WHITE, f"-9,{y + 12} -2,{y + 12} -6,{y + (27 if up else 20)}"))
    return legs + star(red, 0, y, 33 if up else 26, 19, 11) + fangs + eye(0, y - 2, 10, up)


def _moth(up: bool) -> Figure:
    dust = (206, 190, 240)
    marks = spot((96, 64, 150), -29, -14, 9) + spot(AMBER, -29, -14, 4)
    wing = blob((156, 130, 214), "0,2 -36,4 -34,32 -10,28") + blob(
        dust, "0,0 -20,-32 -48,-34 -48,-34 -44,4", marks
    )
    feeler = curve(BONE, 3, "-3,-18 -6,-32 -15,-38")
    body = oval(BONE, 0, 10, 8, 19, bands((170, 140, 120), 3, 10, 18)) + oval(BONE, 0, -11, 13, 11)
    return both(put(wing, turn=16 if up else -8) + feeler) + body + eyes(6, -11, 4.5, up)


def _puffcap(up: bool) -> Figure:
    spots = (
        spot(WHITE, -20, -12, 7) + spot(WHITE, 4, -26, 8, 6) + spot(WHITE, 24, -8, 6) + spot(WHITE, 0, -6, 4)
    )
    cap = blob((226, 70, 150), "-44,6 -38,-22 -14,-38 14,-38 38,-22 44,6 0,4", spots)
    stalk = blob(BONE, "-15,-8 15,-8 19,24 23,39 -23,39 -19,24") + eyes(8, 17, 4.5, up)
    spores = both(oval((200, 255, 140), 44, 20, 4) + oval((200, 255, 140), 40, -42, 3)) if up else ()
    return (
        stalk
        + spot(OUTLINE, 0, 29, 4 if up else 3, 4 if up else 1.5)
        + put(cap, 0, -5 * up, 1 + 0.14 * up)
        + spores
    )


def _beetle(up: bool) -> Figure:
    dark = (44, 84, 110)
    legs = sum((limb(dark, 4, f"{x},20 {x - 5},30 {x - 2},38") for x in (-24, -8, 10)), ())
    shell = blob(
        (40, 190, 180),
        "-44,28 -42,-10 -14,-22 18,-12 20,28",
        line("-38,12 -14,-2 18,4") + spot(WHITE, -18, -10, 7, 3),
    )
    horn = blob(BONE, "26,10 38,-4 34,-32 34,-32 52,-6 40,20")
    beetle = shell + horn + oval(dark, 24, 16, 15, 13) + eye(26, 13, 6, up)
    return legs + (put(beetle, -2, -6, turn=18) if up else beetle)


def _wight(up: bool) -> Figure:
    pale = (176, 226, 240)
    robe = poly(
        pale,
        "-16,-22 16,-22 24,8 26,38 15,27 8,40 -1,27 -10,40 -17,27 -30,36 -23,6",
        line("-6,4 -8,26", 2, (110, 150, 190)),
    )
    hood = blob(pale, "-24,-8 -22,-38 -8,-60 -8,-60 22,-38 24,-8 0,2")
    claw = "-18,0 -38,-8 -44,-26" if up else "-18,0 -22,12 -12,16"
    fingers = limb(BONE, 2, "-52,-34 -44,-24 -44,-38 -44,-24 -36,-34") if up else ()
    glare = both(poly(GLARE if up else (120, 255, 255), "-12,-26 -2,-20 -10,-16"))
    return robe + both(limb(BONE, 4, claw) + fingers) + hood + spot(OUTLINE, 0, -20, 15, 16) + glare


def _tick(up: bool) -> Figure:
    leg = (226, 150, 110)
    pincer = put(
        poly(leg, "0,4 -12,-4 -10,-20 -3,-8 3,-20 7,-5"), -34, -24 if up else -10, 1.25 if up else 1, -35
    )
    legs = limb(leg, 4, f"-12,0 -32,{-22 if up else -8}") + limb(leg, 4, "-12,16 -30,24 -38,38") + pincer
    body = blob((150, 60, 96), "0,-28 0,-28 30,8 0,40 0,40 -30,8", line("-10,16 0,24 10,16", 4, leg))
    return both(legs) + body + eyes(8, 3, 5.5, up)


def _flea(up: bool) -> Figure:
    tan = (226, 140, 60)
    leg = "-6,4 -26,8 -14,24 -28,40" if up else "-6,14 -34,-22 -32,36 -20,37"
    body = put(oval(tan, 0, 0, 18, 25, bands((150, 76, 40), 3, -4, 6, 16)), -2, 8, turn=30)
    head = (
        oval(tan, 18, -12, 14)
        + eye(21, -14, 7, up)
        + limb(BONE, 2.5, "28,-3 38,10")
        + line("14,-25 8,-38 -4,-40", 3, tan)
    )
    return put(limb(tan, 3, "10,16 20,26 16,37") + body + head, 0, -10 * up) + limb((255, 190, 110), 6, leg)


def _borer(up: bool) -> Figure:
    skin = (232, 140, 160)
    threads = sum((line(f"{x},-20 {x - 7},20", 2.5, (80, 90, 120)) for x in (20, 30, 40)), ())
    drill = poly((200, 210, 226), "10,-17 50,0 10,17", threads)
    head = drill + oval(skin, 0, 0, 17, 20) + limb((90, 60, 60), 4, "-15,-5 12,-5") + eye(1, -5, 7, up)
    tail = oval(skin, -36, 29, 9) + oval(skin, -24, 23, 14, marks=stripes((190, 90, 120), 3, -26))
    return tail + (oval(skin, -14, 10, 15) + put(head, -2, -10, turn=-35) if up else put(head, -2, 15))


def _centipede(up: bool) -> Figure:
    figure: Figure = ()
    places = (
        ((-30, 28), (-14, 28), (2, 23), (6, 8), (-4, -5), (-6, -19))
        if up
        else ((-36, 2), (-34, 18), (-21, 27), (-5, 23), (2, 9), (10, -3))
    )
    for index, (x, y) in enumerate(places):
        legs = limb(AMBER, 2, f"{x - 13},{y - 10} {x + 13},{y + 11}") + limb(
            AMBER, 2, f"{x + 12},{y - 12} {x - 12},{y + 12}"
        )
        figure = legs + figure + oval((255, 130, 40) if index % 2 else (170, 50, 50), x, y, 10)
    head = both(curve(AMBER, 2, "-4,-10 -8,-22 -17,-22") + poly(BONE, "-10,6 -3,9 -4,20")) + oval(
        (255, 130, 40), 0, 0, 15, 12
    )
    return figure + put(head + eyes(6, -1, 4.5, up), *((8, -30) if up else (26, -8)))


def _snapper(up: bool) -> Figure:
    green = (96, 200, 84)
    teeth = poly(WHITE, "4,-2 10,9 16,-2 22,9 28,-2 34,9 40,-2")
    upper = (
        teeth
        + blob(green, "-6,0 -6,0 -4,-24 30,-26 46,0 46,0", spot((210, 250, 130), 26, -12, 4))
        + eye(9, -14, 5.5, up)
    )
    lower = poly(WHITE, "10,2 15,-7 20,2 25,-7 30,2") + blob((220, 70, 110), "-6,0 -6,0 0,18 30,18 42,0 42,0")
    leaves = both(blob((50, 140, 80), "0,38 -14,20 -40,22 -40,22 -24,40"))
    jaws = put(lower, -14, -6, turn=26 if up else 4) + put(upper, -14, -8, turn=-42 if up else -4)
    return curve((50, 140, 80), 7, "0,36 -6,20 -30,10 -18,-6") + leaves + jaws


def _spider(up: bool) -> Figure:
    fur = (128, 100, 190)
    front = "-10,10 -30,-18 -24,-44" if up else "-10,14 -22,10 -20,38"
    legs = (
        limb(fur, 3.5, "-10,4 -38,-22 -50,14")
        + limb(fur, 3.5, "-10,8 -34,-6 -43,30")
        + limb(fur, 3.5, "-10,12 -28,6 -33,37")
    )
    back = oval((84, 60, 140), 0, -12, 22, marks=poly(GLARE, "-7,-28 7,-28 -7,-8 7,-8"))
    face = both(poly(WHITE, "-8,22 -2,22 -4,34")) + oval(fur, 0, 13, 17, 13) + eyes(6, 14, 4.5, up)
    return (
        both(legs + limb(fur, 3.5, front))
        + back
        + face
        + both(spot(AMBER, 12, 7, 2.2) + spot(AMBER, 4, 5, 2))
    )


def _wasp(up: bool) -> Figure:
    lime = (214, 240, 70)
    tail = poly(WHITE, "-4,34 4,34 0,54") + blob(
        lime, "0,-4 17,12 8,34 0,42 -8,34 -17,12", bands(OUTLINE, 5, 8, 19, 29)
    )
    wings = blob(WING, "2,-12 -22,-42 -46,-44 -46,-44 -26,-18") + blob(
        WING, "4,-12 -4,-44 -18,-54 -18,-54 -16,-26"
    )
    head = (
        line("22,-28 28,-42 40,-42", 3, lime)
        + blob(lime, "8,-32 38,-30 32,0 32,0 12,-8")
        + eye(25, -19, 6.5, True)
    )
    return wings + put(tail, -2, -4, 0.9, -48 if up else 42) + oval((70, 64, 60), 4, -10, 11) + head


def _mantis(up: bool) -> Figure:
    green = (130, 226, 130)
    blade = blob((220, 255, 210), "0,-4 -14,-2 -18,14 -8,36 -8,36 -7,10 2,4")
    arm = limb(green, 4, f"-4,-4 -18,4 -25,{-22 if up else -12}") + (
        put(blade, -25, -22, turn=125) if up else put(blade, -23, -12)
    )
    legs = limb((70, 160, 100), 3, "-4,20 -16,24 -18,38") + line("-4,-42 -8,-54 -16,-57", 2.5, green)
    head = blob(green, "-24,-46 24,-46 0,-12 0,-12") + eyes(13, -38, 6.5, up)
    return both(legs) + oval((70, 160, 100), 0, 20, 10, 16) + limb(green, 8, "0,-18 0,10") + both(arm) + head


def _stag(up: bool) -> Figure:
    plate = (92, 104, 196)
    antler = poly(
        (240, 170, 110), "0,4 -18,-10 -22,-30 -10,-48 4,-52 -7,-40 -10,-32 0,-32 -10,-24 -8,-16 2,-19 8,-4"
    )
    legs = limb(plate, 5, "-22,12 -38,16 -42,30") + limb(plate, 5, "-16,26 -26,38")
    body = blob(plate, "-36,-8 36,-8 32,36 -32,36", line("0,10 0,40"))
    head = blob((60, 62, 130), "-26,-16 26,-16 20,16 -20,16") + eyes(10, 0, 5.5, up)
    return both(legs) + body + both(put(antler, -13, -10, 0.95, -32 if up else 0)) + head


FOES: dict[str, Callable[[bool], Figure]] = {
    "Grub": _grub, "Husk": _husk, "Mite": _mite, "Moth": _moth, "Puffcap": _puffcap, "Beetle": _beetle,
    "Wight": _wight, "Tick": _tick, "Flea": _flea, "Borer": _borer, "Centipede": _centipede,
    "Snapper": _snapper, "Spider": _spider, "Wasp": _wasp, "Mantis": _mantis, "Stag": _stag,
}  # fmt: skip
