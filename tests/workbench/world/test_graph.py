from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from reldens_admin.engine.config import INITIAL_STATE, ConfigRow
from reldens_admin.engine.game import Game
from reldens_admin.engine.rows import ChangePoint, ReturnPoint
from reldens_admin.engine.versions import V39_9
from reldens_admin.workbench.world.graph import CELL_HEIGHT, CELL_WIDTH, Graph
from tests.support.scenes import make_files, make_object, make_room


def graph(size, exits, start=1, teleports=()):
    """Each exit is (from, to), or (from, to, the way that players face on arrival)."""
    rooms = {pk: make_room(f"r{pk:03}", id=pk) for pk in range(1, size + 1)}
    for origin, target, *facing in exits:
        rooms[origin].change_points.append(ChangePoint(0, origin, 1, target))
        for direction in facing:
            rooms[target].return_points.append(ReturnPoint(0, target, direction, 0, 0, 0, origin))
    config = [ConfigRow(1, *f"{INITIAL_STATE}/room_id".split("/", 1), str(start), 2)]
    return Graph(Game(V39_9, config, rooms, make_files({}), teleports))


def cells(drawn):
    return {n.room.id: (n.x // CELL_WIDTH, n.y // CELL_HEIGHT) for n in drawn.nodes}


def test_the_start_one_way_links_and_unreachable_rooms_are_marked():
    drawn = graph(4, [(1, 2), (1, 2), (2, 1), (2, 3), (4, 1), (3, 3), (3, 99)])
    assert [node.status for node in drawn.nodes] == ["start", "", "", "unreachable"]
    links = [(k.origin.room.id, k.target.room.id, k.one_way) for k in drawn.links]
    assert links == [(1, 2, False), (2, 3, True), (4, 1, True)]


def test_a_teleport_is_a_link():
    teleport = make_object(9, {"destinations": {"1": {"room": "r002"}}})
    drawn = graph(2, [], teleports=[teleport])
    assert [link.by_teleport for link in drawn.links] == [True]
    assert drawn.unreachable == []


def test_with_no_starting_room_nothing_is_called_unreachable():
    assert graph(2, [], start=9).unreachable == []


def test_a_room_lies_on_the_side_that_players_walk_to():
    exits = [(1, 2, "up"), (2, 1, "down"), (1, 3, "left"), (4, 1, "left")]
    assert cells(graph(4, exits)) == {1: (1, 1), 2: (1, 0), 3: (0, 1), 4: (2, 1)}


def test_a_chain_of_500_rooms_is_wound_up_with_its_neighbours_side_by_side():
    pairs = [(pk, pk + 1) for pk in range(1, 500)]
    drawn = graph(500, [(*ends, "down") for a, b in pairs for ends in ((a, b), (b, a))])
    assert max(map(max, cells(drawn).values())) < 30
    assert not any(link.is_far for link in drawn.links)


_room = st.integers(1, 20)


@given(st.lists(st.tuples(_room, _room, st.sampled_from(["up", "down", "left", "sideways"]))))
def test_no_two_rooms_overlap_and_every_link_can_be_drawn(exits):
    drawn = graph(20, exits)
    assert len(set(cells(drawn).values())) == 20
    assert all(0 < node.x < drawn.width and 0 < node.y < drawn.height for node in drawn.nodes)
    assert all(link.path.startswith("M") for link in drawn.links)


@given(st.lists(st.tuples(st.integers(1, 12), st.integers(1, 12)), max_size=30))
def test_no_link_passes_behind_a_room(exits):
    drawn = graph(12, exits)
    for link in drawn.links:
        others = [node for node in drawn.nodes if node not in (link.origin, link.target)]
        for (x1, y1), (x2, y2) in pairwise(link.corners):
            for x, y in ((x1 + (x2 - x1) * n / 50, y1 + (y2 - y1) * n / 50) for n in range(51)):
                assert not any(abs(x - n.x) < 80 and abs(y - n.y) < 24 for n in others)
