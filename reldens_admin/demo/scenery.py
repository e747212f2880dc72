"""Things that stand on a map. Each fills a whole number of tiles."""

from functools import cache
from itertools import product
from random import Random

from PIL import Image, ImageChops

from reldens_admin.demo.pixels import (
    CREAM,
    GLOW,
    GOLD,
    INK,
    LEAF,
    RED,
    SHADOW,
    STONE,
    TILE,
    WATER,
    WOOD,
    Picture,
    Ramp,
    blank,
    outlined,
    sketch,
    standing,
)

_SKETCHES = {
    "lantern": """
        ...dd... ..deed.. .dddddd. .d*++*d. .d*++*d. .dz**zd. .dzzzzd. ..dddd.. ...vu... ...vu...
        ...vu... ...vu... ...vu... ...vu... ...vu... ...vu... ...vu... ...vu... ..feed.. ..eedd..
    """,
    "barrel": """
        ..uuuuuu.. .uwwwwwwu. .uwvvvvwu. vvuuuuuuvu dfeeeeeedd vwvwvvvvuu vwvwvvvvuu
        vwvwvvvvuu dfeeeeeedd vwvwvvvvuu .vvvvvvuu.
    """,
    "sign": """
        .....vu..... wwwwwwwwww.. wuuvuuuvuww. wvvvvvvvvvvw wuuuvuuvvvv. vvvvvvvvvv.. .....uu.....
        .....vu..... .....vu..... .....vu.....
    """,
    "bush": """
        ....mmmm.... ..mnnnmmmm.. .mnnbnnmmml. .nnnnmmmbml. mnnmmmmmmmll mmbmmmlmmlll
        mmmmlmmmllbl lmllllbllll. .llllllllll.
    """,
    "boulder": "...ffff... .fffffeee. .ffeeeeeed ffeeeeeedd feeeeedddd .dddddddd.",
    "stump": "..wwwwww.. .ww====ww. .w==ww==w. .vwwwwwwu. .vvuvvvuu. vvvuvvuuuu v.vvuuu.uu",
    "cabbage": "..mnnm.. .mn++nm. mnn+nnml mmnnnmml .lmmmll.",
    "pumpkin": "....l... ..yzly.. .zyzyyx. yzyzyxyx yzyzyxyx .xxxxxx.",
    "stool": ".wwwwww. wwbbbbww wbccbbbw vvbbbbvv .uuuuuu. .v....u. .v....u.",
}


@cache
def prop(name: str) -> Picture:
    ramps = {"abc": RED, "def": STONE, "lmn": LEAF, "uvw": WOOD, "xyz": GOLD}
    figure = sketch(_SKETCHES[name], **ramps)
    return standing(figure, height=TILE * (1 + figure.height // TILE))


@cache
def flowers(petals: Ramp) -> Picture:
    bloom = sketch(".c. c*c .b. .l.", abc=petals, lmn=LEAF)
    picture, _ = blank(TILE, TILE)
    for place in ((2, 3), (10, 1), (7, 9)):
        picture.alpha_composite(bloom, place)
    return picture


def _grounded(picture: Picture, shadow: tuple[int, int, int, int], edge: str = INK) -> Picture:
    ground, draw = blank(*picture.size)
    draw.ellipse(shadow, SHADOW)
    return Image.alpha_composite(ground, outlined(picture, edge))


@cache
def tree(leaves: Ramp) -> Picture:
    picture, draw = blank(32, 48)
    draw.polygon([(13, 28), (18, 28), (18, 41), (20, 44), (11, 44), (13, 41)], WOOD[1])
    draw.polygon([(13, 28), (18, 28), (18, 41), (20, 44), (17, 44), (16, 37), (13, 36)], WOOD[0])
    for x, y in ((16, 27), (8, 25), (23, 25), (23, 17), (8, 17), (16, 20), (15, 12)):
        draw.circle((x, y), 7, leaves[0])
        draw.circle((x - 1, y - 2), 5, leaves[1])
        if x + y < 41:
            draw.ellipse((x - 4, y - 6, x + 1, y - 3), leaves[2])
            draw.point([(x - 4, y - 1), (x - 1, y - 1), (x + 3, y - 3)], leaves[2])
    return _grounded(picture, (3, 38, 28, 47), "#1f3d3a")


@cache
def pine(needles: Ramp) -> Picture:
    picture, draw = blank(32, 48)
    draw.rectangle((14, 36, 17, 44), WOOD[0])
    for top, reach in ((20, 14), (11, 11), (3, 8)):
        base = top + reach + 4
        left, right = (15 - reach, base), (16 + reach, base)
        draw.polygon([(15, top), (16, top), right, (16, base + 2), left], needles[0])
        draw.polygon(
            [(15, top), (19, base - 3), (14, base - 1), (16 - reach, base - 2)], needles[1]
        )
        draw.polygon([(15, top + 1), (13, base - 6), (19 - reach, base - 4)], needles[2])
    return _grounded(picture, (4, 39, 27, 47), "#1b2f3a")


def window() -> Picture:
    return sketch(
        """
        .uuuuuuuu. .u+*u+**u. .u**u***u. .uuuuuuuu. .u**u**zu. .uzzuzzzu. .umcmnmcu. wmbnmcmbmw
        vvvvvvvvvv .uuuuuuuu.
        """,
        abc=RED,
        lmn=LEAF,
        uvw=WOOD,
        xyz=GOLD,
    )


def _roof(width: int, tiles: Ramp) -> Picture:
    picture, draw = blank(width, 40)
    draw.rectangle((0, 0, width, 37), tiles[1])
    for row, y in enumerate(range(4, 38, 5)):
        for x in range(-4 * (row % 2), width, 8):
            draw.line([(x, y), (x, y + 3), (x + 1, y + 4), (x + 7, y + 4)], tiles[0])
            draw.line((x + 2, y + 1, x + (6 if row < 3 else 3), y + 1), tiles[2])
    draw.rectangle((0, 0, width, 2), tiles[2])
    draw.line((0, 3, width, 3), tiles[0])
    draw.rectangle((0, 38, width, 39), WOOD[0])
    outline, draw = blank(width, 40)
    draw.polygon([(9, 0), (width - 10, 0), (width - 2, 39), (1, 39)], "white")
    return ImageChops.multiply(picture, outline)


def house(tiles_wide: int, roof: Ramp) -> Picture:
    """Five tiles high, with room for a door in the middle of the bottom row."""
    width = tiles_wide * TILE
    picture, draw = blank(width, 80)
    draw.rectangle((4, 48, width - 5, 78), CREAM[1])
    draw.rectangle((4, 48, width - 5, 53), CREAM[0])
    for x in (4, width // 2 - 12, width // 2 + 10, width - 6):
        draw.rectangle((x, 50, x + 1, 78), WOOD[1])
    draw.rectangle((4, 73, width - 5, 78), STONE[1], STONE[0])
    for x in range(8, width - 5, 8):
        draw.line((x, 74, x, 77), STONE[0])
        draw.line((x - 3, 74, x - 1, 74), STONE[2])
    for x in range(12, width // 2 - 22, TILE):
        picture.alpha_composite(window(), (x, 58))
        picture.alpha_composite(window(), (width - 10 - x, 58))
    picture.alpha_composite(_roof(width, roof), (0, 10))
    draw.rectangle((width - 26, 5, width - 19, 19), STONE[1], STONE[0])
    draw.rectangle((width - 27, 3, width - 18, 6), STONE[2], STONE[0])
    return outlined(picture)


def fountain() -> Picture:
    picture, draw = blank(48, 48)
    draw.ellipse((3, 18, 44, 44), STONE[0])
    draw.ellipse((3, 14, 44, 40), STONE[2])
    draw.ellipse((7, 17, 40, 36), WATER[0], STONE[0])
    draw.ellipse((8, 20, 39, 35), WATER[1])
    draw.ellipse((15, 24, 32, 32), outline=WATER[2])
    draw.rectangle((21, 14, 26, 28), STONE[1], STONE[0])
    draw.ellipse((15, 9, 32, 17), WATER[1], STONE[2], 2)
    draw.rectangle((23, 3, 24, 12), WATER[2])
    for x in (16, 31):
        draw.line((x, 16, x, 26), WATER[2])
    return _grounded(picture, (1, 24, 47, 47))


def stall(awning: Ramp) -> Picture:
    picture, draw = blank(48, 48)
    for x in (4, 42):
        draw.rectangle((x, 18, x + 1, 44), WOOD[0])
    draw.rectangle((4, 18, 43, 32), "#4a3034")
    draw.rectangle((3, 32, 44, 37), WOOD[2])
    draw.rectangle((3, 38, 44, 44), WOOD[1], WOOD[0])
    wares = Random(1)
    for x in range(8, 39, 4):
        draw.circle((x, 33 + wares.randrange(2)), 2, (RED, GOLD, LEAF)[x // 14][2], WOOD[0])
    for number, x in enumerate(range(3, 44, 6)):
        stripe = CREAM if number % 2 else awning
        draw.rounded_rectangle((x, 16, x + 5, 24), 2, stripe[0])
        draw.rectangle((x, 8, x + 5, 20), stripe[1])
        draw.rectangle((x, 8, x + 5, 10), stripe[2])
    return _grounded(picture, (0, 38, 47, 47))


def pier() -> Picture:
    picture, draw = blank(48, 80)
    for y in range(4, 64, 5):
        draw.rectangle((2, y, 45, y + 5), WOOD[2], WOOD[1])
    draw.rectangle((2, 64, 45, 66), WOOD[0])
    for x, y in product((1, 43), (8, 33, 58)):
        draw.rectangle((x, y, x + 3, y + (13 if y == 58 else 7)), WOOD[0])
        draw.rectangle((x, y, x + 3, y + 2), CREAM[0])
    return _grounded(picture, (0, 62, 47, 75))


def boat() -> Picture:
    picture, draw = blank(48, 32)
    hull = [(4, 9), (32, 8), (44, 15), (32, 22), (4, 21)]
    draw.polygon([(x, y + 4) for x, y in hull], RED[0])
    draw.polygon(hull, WOOD[0], CREAM[1], 2)
    for x in (12, 25):
        draw.rectangle((x, 10, x + 3, 20), WOOD[2])
    draw.circle((36, 15), 1, GLOW)
    return _grounded(picture, (1, 16, 46, 30))
