"""Placing rooms on a grid, each beside its neighbours, and on the side that its exit leads to."""

import math
from collections import deque
from collections.abc import Iterable, Mapping
from itertools import count

Cell = tuple[int, int]
#: Each room's neighbours, with the step that leads to each: (0, 0) where that is unknown.
Steps = Mapping[int, Mapping[int, Cell]]


def _ring(centre: Cell, radius: int) -> list[Cell]:
    x, y = centre
    span = range(-radius, radius + 1)
    offsets = {cell for i in span for j in (-radius, radius) for cell in ((i, j), (j, i))}
    return [(x + across, y + down) for across, down in offsets]


def _best_cell(beside: Cell, wishes: list[Cell], taken: Mapping[Cell, int], steps: Steps) -> Cell:
    def cost(cell: Cell) -> tuple[bool, float, float, Cell]:
        one, other = taken.get((cell[0], beside[1])), taken.get((beside[0], cell[1]))
        crosses_a_link = one is not None and other in steps[one]
        miss = sum(math.dist(cell, wish) for wish in wishes)
        # Among equals the most central wins, which winds a long chain into a spiral.
        return crosses_a_link, miss, math.hypot(*cell), cell

    rings = ([c for c in _ring(beside, radius) if c not in taken] for radius in count(1))
    return min(next(filter(None, rings)), key=cost)


def _island(first: int, steps: Steps) -> dict[int, Cell]:
    """The rooms that are linked to this one, with their top left corner at (0, 0)."""
    cells, taken, queue = {first: (0, 0)}, {(0, 0): first}, deque([first])
    while queue:
        parent = queue.popleft()
        for room in steps[parent]:
            if room not in cells:
                wishes = [
                    (cells[other][0] - across, cells[other][1] - down)
                    for other, (across, down) in steps[room].items()
                    if other in cells
                ]
                cells[room] = _best_cell(cells[parent], wishes, taken, steps)
                taken[cells[room]] = room
                queue.append(room)
    left, top = map(min, zip(*taken, strict=True))
    return {room: (x - left, y - top) for room, (x, y) in cells.items()}


def extent(cells: Iterable[Cell]) -> Cell:
    """How many columns and rows these cells span, from (0, 0)."""
    columns, rows = zip((-1, -1), *cells, strict=True)
    return max(columns) + 1, max(rows) + 1


def place(steps: Steps) -> dict[int, Cell]:
    """A cell for each room. Groups with no link between them are set on shelves, in order."""
    placed: dict[int, Cell] = {}
    shelf_width = math.isqrt(len(steps))
    left = top = bottom = 0
    for room in steps:
        if room in placed:
            continue
        island = _island(room, steps)
        width, height = extent(island.values())
        shelf_width = max(shelf_width, width)
        if left + width > shelf_width:
            left, top = 0, bottom
        placed |= {pk: (left + x, top + y) for pk, (x, y) in island.items()}
        left, bottom = left + width, max(bottom, top + height)
    return placed
