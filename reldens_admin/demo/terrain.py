"""The ground. Textures repeat on every tile, so that a painted map cuts into few distinct ones."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from random import Random

from PIL import Image, ImageFilter

from reldens_admin.demo.pixels import TILE, WATER, WOOD, Picture, Ramp, blank

Cell = tuple[int, int]


def _speckled(ramp: Ramp, seed: int, marks: int, length: int) -> Picture:
    picture, draw = blank(TILE, TILE)
    draw.rectangle((0, 0, TILE, TILE), ramp[1])
    random = Random(seed)
    for number in range(marks):
        x, y = random.randrange(TILE - length), random.randrange(TILE)
        draw.line((x, y, x + length, y), ramp[number % 2 * 2])
    return picture


def _turf(ramp: Ramp, seed: int) -> Picture:
    picture, draw = blank(TILE, TILE)
    draw.rectangle((0, 0, TILE, TILE), ramp[1])
    random = Random(seed)
    for number in range(seed % 4):
        x, y = random.randrange(1, TILE - 4), random.randrange(2, TILE)
        blades = [(x, y - 1), (x + 1, y), (x + 3, y), (x + 3, y - 1), (x + 4, y - 2)]
        draw.point(blades, ramp[number % 2 * 2])
    return picture


def _laid(ramp: Ramp, length: int, depth: int) -> Picture:
    """Stones or boards, in staggered rows."""
    picture, draw = blank(TILE, TILE)
    draw.rectangle((0, 0, TILE, TILE), ramp[1])
    for row, y in enumerate(range(0, TILE, depth)):
        for x in range(-(row % 2) * length // 2, TILE, length):
            draw.line([(x, y), (x, y + depth - 1), (x + length, y + depth - 1)], ramp[0])
            draw.line((x + 2, y, x + length - 3, y), ramp[2])
    return picture


@dataclass(frozen=True)
class Terrain:
    #: Each tile takes one of them.
    textures: list[Picture]
    #: Rings of one pixel, from the outside in. With none, its corners stay square.
    edges: tuple[str, ...] = ()

    def paint(self, ground: Picture, cells: Iterable[Cell], random: Random) -> None:
        surface, mask = Image.new("RGBA", ground.size), Image.new("L", ground.size)
        for place in product(range(0, ground.width, TILE), range(0, ground.height, TILE)):
            surface.paste(random.choice(self.textures), place)
        for x, y in cells:
            mask.paste(255, (x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
        if self.edges:
            mask = _rounded(mask, ImageFilter.GaussianBlur(5), threshold=140)
        for colour in self.edges:
            ground.paste(colour, mask=mask)
            mask = _rounded(mask, ImageFilter.BoxBlur(1), threshold=210)
        ground.paste(surface, mask=mask)


def _rounded(mask: Picture, blur: ImageFilter.Filter, threshold: int) -> Picture:
    return mask.filter(blur).point([0] * threshold + [255] * (256 - threshold))


GRASS = Terrain([_turf(("#62a84f", "#7cbf5a", "#9dd46c"), seed) for seed in range(8)])
MOSS = Terrain([_turf(("#35705c", "#448465", "#5c9f72"), seed) for seed in range(8)])
_DIRT, _SAND = ("#c39d66", "#d8b67c", "#e6ca94"), ("#dfc58c", "#efdba4", "#f9ecc2")
PATH = Terrain([_speckled(_DIRT, seed, 4, 1) for seed in range(2)], ("#5f9c4c", _DIRT[0]))
_GRAVEL = ("#8f8877", "#a69e88", "#bbb39b")
GRAVEL = Terrain([_speckled(_GRAVEL, seed, 6, 1) for seed in range(2)], ("#5c6f5a", _GRAVEL[0]))
SAND = Terrain([_speckled(_SAND, seed, 5, 0) for seed in range(2)], ("#5f9c4c", _SAND[0]))
SOIL = Terrain([_laid(("#6b4636", "#7f573e", "#916848"), 16, 8)], ("#5f9c4c", WOOD[0]))
COBBLES = Terrain([_laid(("#a9a39f", "#c2bcb2", "#d3cec2"), 8, 4)], ("#8a8688", "#dcd8cc"))
BOARDS = Terrain([_laid((WOOD[1], "#b57e4d", WOOD[2]), 16, 4)])
VOID = Terrain([_speckled(("#2b2238",) * 3, 0, 0, 0)])
SEA = Terrain(
    [_speckled(("#4193c8", WATER[1], "#7cc4e4"), seed, seed, 3) for seed in range(4)],
    ("#c9b27e", "#f2fbf8", WATER[2], "#8fd3e6", "#6fbde0", "#6fbde0"),
)
POND = Terrain(SEA.textures, ("#3f7a4c", WOOD[0], WATER[0], WATER[0]))
