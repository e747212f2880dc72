import pytest
from django.db.models import Q

from objects.models import GameObject
from reldens_admin.workspace import loader
from rooms.models import ChangePoint, ReturnPoint, Room
from tests.support.editor import problems_in
from tests.support.history import delete, everything

# The doorway that is painted on whisper-wood's left edge, and a tile on its road.
WOOD_EXIT, WOOD_ROAD = 520, 570


@pytest.fixture
def wood(demo_game):
    return Room.objects.get(name="whisper-wood")


def exits(room, target):
    return sorted(room.change_points.filter(next_room=target).values_list("tile_index", flat=True))


def arrival(room, origin):
    scene = loader.load_scene(room.pk)
    point = scene.room.arrival_from(origin.pk)
    return point and (scene.map.tile_at(point.x, point.y), point.direction)


def test_linking_both_ways_fills_the_painted_doorway_and_lands_players_beside_it(
    editor, glade, wood
):
    editor.add("link", 94)

    assert exits(glade, wood) == [94, 95]
    assert exits(wood, glade) == [WOOD_ROAD]
    assert arrival(glade, wood) == (84, "up")
    assert arrival(wood, glade) == (WOOD_ROAD + 1, "right")
    assert problems_in(glade) == []


def test_linking_one_way_lands_players_on_the_tile(editor, glade, wood):
    editor.add("link", 55, both_ways="")

    assert (exits(glade, wood), exits(wood, glade)) == ([55], [])
    assert arrival(wood, glade)[0] == WOOD_ROAD
    assert arrival(glade, wood) is None


def test_a_return_point_for_any_room_neither_hides_the_new_one_nor_stops_being_the_default(
    editor, glade, wood
):
    editor.add("arrival", 44, direction="left")
    editor.add("link", 94)

    assert arrival(glade, wood) == (84, "up")
    assert arrival(glade, Room.objects.get(name="lantern-bay")) == (44, "left")
    assert loader.load_scene(glade.pk).room.default_return_point.from_room_id is None


def test_a_second_link_keeps_the_return_points_and_says_so(editor, glade, wood):
    editor.add("link", 94)
    answer = editor.add("link", 55, tile_there=WOOD_ROAD + 3)

    assert "glade keeps its return point from whisper-wood" in answer["message"]
    assert glade.return_points.count() == 1


@pytest.mark.parametrize(
    ("tile", "reason"), [(WOOD_EXIT, "is an exit already"), (10**6, "is not on the map")]
)
def test_a_link_to_an_unusable_tile_is_refused(editor, tile, reason):
    before = everything()
    assert reason in editor.add("link", 94, tile_there=tile)["error"]
    assert everything() == before


def test_a_door_both_ways_stands_at_each_end(editor):
    editor.add("door", 55, title="Gate")
    doors = GameObject.objects.filter(title="Gate")
    assert set(doors.values_list("room__name", "tile_index")) == {
        ("glade", 55),
        ("whisper-wood", 570),
    }


def test_a_problem_made_in_the_other_room_is_told(editor):
    wood = loader.load_scene(Room.objects.get(name="whisper-wood").pk)
    wall = next(
        t
        for t in sorted(wood.map.walls)
        if t - wood.map.width * 2 not in wood.map.walls and t > 200
    )
    answer = editor.add("link", 55, tile_there=wall)
    assert "whisper-wood, because that tile cannot be walked" in str(answer)


def test_a_link_made_again_from_afar_moves_its_return_point(editor):
    editor.add("link", 22)
    old = ReturnPoint.objects.get(room=editor.room)
    for point in ChangePoint.objects.filter(Q(room=editor.room) | Q(next_room=editor.room)):
        delete(point)
    editor.add("link", 77)
    new = ReturnPoint.objects.get(room=editor.room)
    assert new.pk == old.pk
    assert abs(new.x - 7.5 * 32) + abs(new.y - 7.5 * 32) <= 64
