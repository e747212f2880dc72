"""Things that stand indoors."""

from random import Random

from reldens_admin.demo import pixels, scenery
from reldens_admin.demo.pixels import CREAM, GOLD, RED, STONE, TILE, WOOD, Picture, Ramp, blank


def wall(tiles_wide: int) -> Picture:
    width = tiles_wide * TILE
    picture, draw = blank(width, 32)
    draw.rectangle((0, 0, width, 31), CREAM[1])
    draw.rectangle((0, 0, width, 2), CREAM[0])
    for x in range(0, width, 8):
        draw.rectangle((x, 21, x + 8, 31), WOOD[1], WOOD[0])
    draw.line((0, 20, width, 20), WOOD[2])
    for x in range(19, width, 3 * TILE):
        picture.alpha_composite(scenery.window(), (x, 6))
    return picture


def hearth() -> Picture:
    picture, draw = blank(32, 48)
    draw.rectangle((2, 1, 29, 42), STONE[1])
    for y in range(4, 42, 4):
        for x in range(2 + y % 8, 26, 8):
            draw.line([(x, y - 3), (x, y), (x + 6, y)], STONE[0])
    draw.rectangle((1, 17, 30, 19), WOOD[2], WOOD[1])
    draw.rounded_rectangle((7, 23, 24, 41), 4, pixels.INK)
    for reach, colour in ((7, RED[1]), (5, GOLD[1]), (3, pixels.GLOW)):
        draw.polygon([(15 - reach, 39), (16, 39 - 2 * reach), (16 + reach, 39)], colour)
    draw.rectangle((9, 39, 22, 40), WOOD[0])
    return pixels.outlined(picture)


def shelves() -> Picture:
    picture, draw = blank(32, 32)
    draw.rectangle((1, 2, 30, 29), WOOD[0], WOOD[2], 2)
    books = Random(2)
    for y in (11, 19, 27):
        for x in range(4, 27, 3):
            cover = books.choice((RED, GOLD, pixels.TEAL, pixels.BLUE))
            draw.rectangle((x, y - books.randint(4, 6), x + 1, y), cover[2])
        draw.line((2, y + 1, 29, y + 1), WOOD[2])
    return pixels.outlined(picture)


def table(tiles_wide: int) -> Picture:
    width = tiles_wide * TILE
    picture, draw = blank(width, 16)
    for x in (3, width - 5):
        draw.rectangle((x, 10, x + 1, 14), WOOD[0])
    draw.rectangle((1, 1, width - 2, 11), WOOD[0])
    draw.rectangle((1, 1, width - 2, 9), WOOD[2])
    for x in range(5, width - 20, 2 * TILE):
        draw.ellipse((x, 3, x + 8, 7), GOLD[1], CREAM[2])
        draw.rectangle((x + 16, 3, x + 19, 7), STONE[0])
        draw.rectangle((x + 16, 2, x + 19, 3), CREAM[2])
    return pixels.outlined(picture)


def bed(blanket: Ramp) -> Picture:
    picture, draw = blank(16, 32)
    draw.rectangle((1, 1, 14, 30), WOOD[1])
    draw.rectangle((2, 5, 13, 14), CREAM[0])
    draw.rounded_rectangle((3, 6, 12, 10), 1, CREAM[2])
    draw.rectangle((1, 13, 14, 27), blanket[1], blanket[0])
    draw.rectangle((1, 13, 14, 15), blanket[2])
    return pixels.outlined(picture)


def rug(tiles_wide: int, tiles_high: int, wool: Ramp) -> Picture:
    width, height = tiles_wide * TILE, tiles_high * TILE
    picture, draw = blank(width, height)
    draw.rectangle((1, 1, width - 2, height - 2), wool[1], wool[0], 2)
    draw.rectangle((5, 5, width - 6, height - 6), outline=GOLD[2])
    for radius, colour in ((12, wool[0]), (8, wool[2]), (3, GOLD[2])):
        draw.regular_polygon((width // 2, height // 2, radius), 4, 45, colour)
    return picture
