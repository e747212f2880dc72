"""The four maps of Lantern Bay."""

from itertools import pairwise

from reldens_admin.demo import furniture, scenery, terrain
from reldens_admin.demo.canvas import Canvas, area
from reldens_admin.demo.pixels import BLUE, CREAM, GOLD, LEAF, PLUM, RED, TEAL, Picture
from reldens_admin.demo.scenery import flowers, pine, prop, tree
from reldens_admin.demo.terrain import Cell

MONSTERS = "respawn-area"
ROCKS = "respawn-area-rocks"

# The bottom left tile, the width and the roof.
_HOUSES = [
    ((15, 6), 7, RED),
    ((3, 6), 5, BLUE),
    ((9, 6), 5, GOLD),
    ((23, 6), 5, TEAL),
    ((29, 6), 5, PLUM),
    ((3, 14), 5, TEAL),
    ((28, 14), 5, BLUE),
]
DOORS = [(x + width // 2, y) for (x, y), width, _ in _HOUSES]
_BLOSSOM = ("#b8567e", "#e085a0", "#f9bcc4")


def _road(*corners: Cell) -> set[Cell]:
    """Two tiles wide, along straight stretches."""
    return set().union(
        *(
            area(min(x, to_x), min(y, to_y), abs(to_x - x) + 2, abs(to_y - y) + 2)
            for (x, y), (to_x, to_y) in pairwise(corners)
        )
    )


def _oval(x: int, y: int, across: float, down: float) -> set[Cell]:
    box = area(x - int(across), y - int(down), int(across) * 2 + 1, int(down) * 2 + 1)
    return {(i, j) for i, j in box if ((i - x) / across) ** 2 + ((j - y) / down) ** 2 <= 1}


def _hedge_in(canvas: Canvas, trees: list[Picture]) -> None:
    """Close the edges with trees, except where a road or the sea crosses them."""
    right, bottom = canvas.width - 2, canvas.height - 1
    edge = (canvas.cells - area(2, 2, right - 2, bottom - 3)) - canvas.taken
    spots = {(x, y) for x in range(0, right + 1, 2) for y in (1, bottom)}
    spots |= {(x, y) for x in range(-1, right + 2, 2) for y in (0, bottom + 1)}
    spots |= {(x, y) for x in (0, right) for y in range(0, bottom, 2)}
    spots |= {(x, y) for x in (-1, right + 1) for y in range(1, bottom, 2)}
    for x, y in sorted(spots):
        if area(x, y - 1, 2, 2) & canvas.cells <= edge:
            canvas.put(canvas.random.choice(trees), (x, y))
    canvas.walls |= edge
    canvas.taken |= edge


def town() -> Canvas:
    canvas = Canvas("lantern-bay", 36, 24, terrain.GRASS)
    streets = _road((3, 7), (34, 7)) | _road((4, 15), (30, 15)) | area(17, 15, 3, 4)
    canvas.paint(terrain.PATH, streets)
    canvas.paint(terrain.SAND, area(0, 18, 36, 6))
    canvas.paint(terrain.COBBLES, area(13, 7, 11, 10))
    sea = area(0, 21, 36, 3) | area(0, 20, 7, 1) | area(13, 20, 17, 1) | area(0, 19, 3, 1)
    canvas.paint(terrain.SEA, sea, solid=True)
    canvas.put(scenery.pier(), (17, 23), solid=0)
    canvas.walls -= area(17, 19, 3, 4)
    canvas.paint(terrain.SOIL, area(8, 10, 4, 4))
    _hedge_in(canvas, [tree(LEAF), tree(LEAF), pine(LEAF)])
    for cell, width, roof in _HOUSES:
        canvas.put(scenery.house(width, roof), cell, solid=4)
    canvas.walls -= set(DOORS)
    canvas.put(scenery.fountain(), (17, 13), solid=2)
    canvas.put(scenery.stall(RED), (20, 10))
    canvas.put(scenery.boat(), (20, 22), (8, 23), solid=2)
    canvas.put(tree(_BLOSSOM), (25, 12))
    canvas.put(prop("lantern"), (13, 10), (23, 10), (13, 14), (23, 14), (8, 6), (28, 6))
    canvas.put(prop("barrel"), (14, 6), (22, 6), (20, 18), (21, 18), (27, 14))
    canvas.put(prop("sign"), (33, 9))
    canvas.put(prop("cabbage"), *area(8, 10, 4, 2))
    canvas.put(prop("pumpkin"), *area(8, 12, 4, 2))
    canvas.put(prop("boulder"), (5, 18), (31, 19), (32, 20))
    canvas.put(prop("bush"), (2, 14), (12, 13), (24, 14), (8, 17), (9, 17), (27, 17), (33, 14))
    canvas.scatter([flowers(CREAM), flowers(RED), flowers(BLUE)], 230, solid=0)
    return canvas


def inn() -> Canvas:
    canvas = Canvas("crooked-lantern", 17, 12, terrain.VOID)
    canvas.walls |= canvas.cells
    canvas.paint(terrain.BOARDS, area(1, 3, 15, 8) | {(8, 11)})
    canvas.put(furniture.wall(15), (1, 2), solid=2)
    canvas.put(furniture.hearth(), (7, 3), solid=3)
    canvas.put(furniture.shelves(), (3, 3), (9, 3), solid=2)
    canvas.put(furniture.rug(5, 3, RED), (6, 8), solid=0)
    canvas.put(furniture.table(4), (1, 5))
    canvas.put(furniture.table(2), (2, 8), (12, 8))
    canvas.put(prop("stool"), (1, 8), (4, 8), (11, 8), (14, 8))
    canvas.put(prop("barrel"), (1, 3), (1, 10), (2, 10), (15, 10))
    canvas.put(furniture.bed(TEAL), (13, 4), solid=2)
    canvas.put(furniture.bed(BLUE), (15, 4), solid=2)
    return canvas


def _fill_with_woods(canvas: Canvas, trees: list[Picture], blooms: list[Picture]) -> None:
    _hedge_in(canvas, trees)
    size = len(canvas.cells)
    canvas.scatter(trees, size // 7)
    canvas.scatter([prop("bush"), prop("bush"), prop("stump"), prop("boulder")], size // 24)
    canvas.marks[MONSTERS] = canvas.cells - canvas.taken - area(0, 0, 9, canvas.height)
    canvas.scatter(blooms, size // 9, solid=0)


def wood() -> Canvas:
    canvas = Canvas("whisper-wood", 40, 28, terrain.GRASS)
    quarry = _oval(31, 6, 5.4, 3.4)
    road = _road((0, 13), (9, 13), (9, 10), (21, 10), (21, 17), (38, 17)) | _road((30, 8), (30, 17))
    canvas.paint(terrain.PATH, road)
    canvas.paint(terrain.GRAVEL, quarry | area(30, 10, 2, 1))
    canvas.paint(terrain.POND, _oval(13, 19, 4.5, 2.6) | _oval(16, 21, 3.5, 2.4), solid=True)
    canvas.put(prop("sign"), (3, 12))
    canvas.put(prop("lantern"), (8, 12), (23, 16), (36, 16))
    trees = [tree(LEAF), tree(LEAF), tree(LEAF), pine(LEAF), pine(LEAF), tree(GOLD)]
    _fill_with_woods(canvas, trees, [flowers(CREAM), flowers(GOLD)])
    canvas.marks[ROCKS] = _oval(31, 6, 4.4, 2.4)
    return canvas


def hollow() -> Canvas:
    canvas = Canvas("gloomcap-hollow", 60, 42, terrain.MOSS)
    loop = _road((0, 19), (13, 19), (13, 10), (44, 10), (44, 30), (22, 30), (22, 19), (13, 19))
    canvas.paint(terrain.GRAVEL, loop)
    lakes = _oval(33, 20, 6.5, 3.5) | _oval(36, 23, 3.5, 2.5) | _oval(11, 32, 4.5, 2.6)
    canvas.paint(terrain.POND, lakes, solid=True)
    canvas.put(prop("lantern"), (4, 18), (12, 11), (46, 11), (46, 30), (21, 30))
    _fill_with_woods(canvas, [pine(TEAL), pine(TEAL), tree(TEAL), tree(PLUM)], [flowers(PLUM)])
    return canvas
