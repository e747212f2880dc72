"""The rooms and the links between them, in the pixels of their drawing."""

import math
from dataclasses import dataclass

from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import Room
from reldens_admin.engine.travel import reachable, ways_out
from reldens_admin.workbench.world import layout
from rooms.models import STEPS

CELL_WIDTH, CELL_HEIGHT = 220, 100
#: From a room's middle to just outside its box.
_REACH_X, _REACH_Y = 83, 27
_LANES, _LANE_WIDTH = 7, 5
_NOTES = {"start": "Starting room", "unreachable": "Cannot be reached"}


@dataclass(frozen=True)
class Node:
    room: Room
    x: int
    y: int
    #: "start", "unreachable" or nothing.
    status: str
    targets: list[Room]

    @property
    def label(self) -> str:
        """Shortened in the middle, since a game's long names tend to start alike."""
        name = self.room.name
        return name if len(name) <= 20 else f"{name[:7]}…{name[-11:]}"

    @property
    def note(self) -> str:
        return _NOTES.get(self.status, "")

    def edge_towards(self, x: float, y: float) -> tuple[float, float]:
        across, down = x - self.x, y - self.y
        share = 1 / max(abs(across) / _REACH_X, abs(down) / _REACH_Y)
        return self.x + across * share, self.y + down * share


@dataclass(frozen=True)
class Link:
    origin: Node
    target: Node
    one_way: bool
    by_teleport: bool
    lane: int

    @property
    def is_far(self) -> bool:
        a, b = self.origin, self.target
        return abs(a.x - b.x) > CELL_WIDTH or abs(a.y - b.y) > CELL_HEIGHT

    @property
    def corners(self) -> list[tuple[float, float]]:
        """A link past other rooms keeps to the gaps between them, in a lane of its own."""
        a, b = self.origin, self.target
        if not self.is_far:
            return [a.edge_towards(b.x, b.y), b.edge_towards(a.x, a.y)]
        across, down = math.copysign(1, b.x - a.x), math.copysign(1, b.y - a.y)
        shift = (self.lane % _LANES - _LANES // 2) * _LANE_WIDTH
        start_x, gap_y = a.x + 4 * shift, a.y + down * CELL_HEIGHT / 2 + shift
        start = [(start_x, a.y + down * _REACH_Y), (start_x, gap_y)]
        if abs(b.y - a.y) <= CELL_HEIGHT:
            end_x, end_y = b.x + 4 * shift, b.y + math.copysign(_REACH_Y, gap_y - b.y)
            return [*start, (end_x, gap_y), (end_x, end_y)]
        gap_x, end_y = b.x - across * CELL_WIDTH / 2 + shift, b.y + shift
        return [*start, (gap_x, gap_y), (gap_x, end_y), (b.x - across * _REACH_X, end_y)]

    @property
    def path(self) -> str:
        return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in self.corners)


class Graph:
    def __init__(self, game: Game) -> None:
        self.start = game.starting_room
        ways = {pk: sorted(targets - {pk}) for pk, targets in ways_out(game).items()}
        cells = layout.place(_steps(game, ways))
        columns, rows = layout.extent(cells.values())
        self.width, self.height = columns * CELL_WIDTH, rows * CELL_HEIGHT
        status = {}
        if self.start:
            status = dict.fromkeys(ways.keys() - reachable(game), "unreachable")
            status[self.start.id] = "start"
        nodes = {
            pk: Node(
                game.rooms[pk],
                x=column * CELL_WIDTH + CELL_WIDTH // 2,
                y=row * CELL_HEIGHT + CELL_HEIGHT // 2,
                status=status.get(pk, ""),
                targets=[game.rooms[target] for target in ways[pk]],
            )
            for pk, (column, row) in cells.items()
        }
        pairs = {(origin, target) for origin, targets in ways.items() for target in targets}
        walks = {(r.id, p.next_room_id) for r in game.rooms.values() for p in r.change_points}
        self.nodes = sorted(nodes.values(), key=lambda node: node.room.name)
        self.links = [
            Link(nodes[a], nodes[b], (b, a) not in pairs, walks.isdisjoint({(a, b), (b, a)}), n)
            for n, (a, b) in enumerate(sorted(pairs))
            if a < b or (b, a) not in pairs
        ]
        self.unreachable = [node.room for node in self.nodes if node.status == "unreachable"]
        self.one_way = [link for link in self.links if link.one_way]


def _steps(game: Game, ways: dict[int, list[int]]) -> layout.Steps:
    """A player who arrives facing up has walked up, so that room lies above the other."""
    facing = {
        (point.from_room_id, room.id): STEPS.get(point.direction, (0, 0))
        for room in game.rooms.values()
        for point in room.return_points
    }
    first = [game.starting_room.id] if game.starting_room else []
    steps: dict[int, dict[int, layout.Cell]] = {pk: {} for pk in (*first, *ways)}
    for a, targets in ways.items():
        for b in targets:
            there, back = facing.get((a, b), (0, 0)), facing.get((b, a), (0, 0))
            across, down = (max(-1, min(p - q, 1)) for p, q in zip(there, back, strict=True))
            steps[a][b], steps[b][a] = (across, down), (-across, -down)
    return steps
