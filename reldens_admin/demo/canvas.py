"""Painting a map as a picture, then cutting it into a Tiled map and its tileset."""

from collections.abc import Iterable, Set
from itertools import product
from random import Random

from PIL import Image

from reldens_admin.demo import pixels
from reldens_admin.demo.pixels import TILE, ZOOM, Picture
from reldens_admin.demo.terrain import Cell, Terrain
from reldens_admin.engine.js import JsonObject

TILE_PX = TILE * ZOOM
_COLUMNS = 24


def area(x: int, y: int, width: int, height: int) -> set[Cell]:
    return set(product(range(x, x + width), range(y, y + height)))


def centre(cell: Cell) -> dict[str, int]:
    return {"x": cell[0] * TILE_PX + TILE_PX // 2, "y": cell[1] * TILE_PX + TILE_PX // 2}


class Canvas:
    def __init__(self, name: str, width: int, height: int, base: Terrain) -> None:
        self.name, self.width, self.height = name, width, height
        self.cells = area(0, 0, width, height)
        self.random = Random(name)
        self.walls: set[Cell] = set()
        #: Where nothing more should be scattered.
        self.taken: set[Cell] = set()
        #: The layers that only mark tiles for the engine.
        self.marks: dict[str, set[Cell]] = {}
        self._things: list[tuple[Picture, Cell, int]] = []
        self._ground, _ = pixels.blank(width * TILE, height * TILE)
        base.paint(self._ground, self.cells, self.random)

    def index(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def paint(self, terrain: Terrain, cells: Set[Cell], *, solid: bool = False) -> None:
        terrain.paint(self._ground, cells, self.random)
        self.taken |= cells
        self.walls = self.walls | cells if solid else self.walls - cells

    def put(self, picture: Picture, *cells: Cell, solid: int = 1) -> None:
        """By its bottom left tile. Its lowest `solid` rows are walls, and the rest hide players."""
        for x, y in cells:
            self._things.append((picture, (x, y), solid))
            self.walls |= area(x, y + 1 - solid, picture.width // TILE, solid)
            self.taken |= self._covered(picture, (x, y))

    def scatter(self, pictures: list[Picture], tries: int, *, solid: int = 1) -> None:
        for cell in self.random.sample(sorted(self.cells), tries):
            picture = self.random.choice(pictures)
            if self.taken.isdisjoint(self._covered(picture, cell)):
                self.put(picture, cell, solid=solid)

    @staticmethod
    def _covered(picture: Picture, cell: Cell) -> set[Cell]:
        rows = picture.height // TILE
        return area(cell[0], cell[1] + 1 - rows, picture.width // TILE, rows)

    def layers(self) -> Iterable[tuple[str, Picture, Set[Cell]]]:
        """From the bottom up. Marks repeat the ground, so that players cannot see them."""
        low, high = (pixels.blank(*self._ground.size)[0] for _ in range(2))
        for picture, (x, y), solid in sorted(self._things, key=lambda thing: thing[1][::-1]):
            top = (y + 1) * TILE - picture.height
            waist = picture.height - solid * TILE if solid else 0
            high.alpha_composite(picture.crop((0, 0, picture.width, waist)), (x * TILE, top))
            low.alpha_composite(picture, (x * TILE, top + waist), (0, waist))
        yield "ground", self._ground, self.cells
        for name, cells in {"collisions": self.walls, **self.marks}.items():
            yield name, self._ground, cells
        yield "scenery", low, self.cells
        yield "over-player", high, self.cells


class Tileset:
    """The distinct tiles of one map."""

    def __init__(self) -> None:
        self._numbers = {bytes(4 * TILE * TILE): 0}

    def number(self, picture: Picture, x: int, y: int) -> int:
        tile = picture.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
        return self._numbers.setdefault(tile.tobytes(), len(self._numbers))

    def image(self) -> Picture:
        """Each tile's edge is repeated around it, as Reldens expects, so that no seams show."""
        tiles = (Image.frombytes("RGBA", (TILE, TILE), data) for data in list(self._numbers)[1:])
        size = (TILE_PX + 2, TILE_PX + 2)
        padded = []
        for tile in map(pixels.zoomed, tiles):
            padded.append(tile.resize(size, Image.Resampling.NEAREST))
            padded[-1].paste(tile, (1, 1))
        return pixels.sheet(padded, _COLUMNS)


def export(canvas: Canvas) -> tuple[JsonObject, Picture]:
    """The Tiled map, and the image of its tileset."""
    tileset, size = Tileset(), {"width": canvas.width, "height": canvas.height}
    grid = sorted(canvas.cells, key=canvas.index)
    layers = [
        {"id": number, "name": name, "type": "tilelayer", "x": 0, "y": 0, **size}
        | {"opacity": 1, "visible": True}
        | {"data": [tileset.number(picture, *cell) if cell in cells else 0 for cell in grid]}
        for number, (name, picture, cells) in enumerate(canvas.layers(), start=1)
    ]
    image, tile = tileset.image(), {"tilewidth": TILE_PX, "tileheight": TILE_PX}
    description = {
        "firstgid": 1,
        "name": canvas.name,
        "image": f"{canvas.name}.png",
        "imagewidth": image.width,
        "imageheight": image.height,
        "margin": 1,
        "spacing": 2,
        "columns": _COLUMNS,
        "tilecount": _COLUMNS * image.height // (TILE_PX + 2),
    }
    return {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": 1,
        **size,
        **tile,
        "tilesets": [description | tile],
        "layers": layers,
    }, image
