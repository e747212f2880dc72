import pytest

from objects.models import Asset, GameObject
from reldens_admin.workspace.models import Action
from rooms.models import ChangePoint, ReturnPoint
from tests.support.editor import Editor, map_reader
from tests.support.games import edit
from tests.support.history import everything, named

EVERY_EDIT = ["tile-400/npc/add", "object-11/move", "object-11/duplicate", "exit-1/delete", "undo"]


def test_moving_an_object_changes_only_its_tile(town):
    answer = town.do("object-11/move", tile=418)

    [change] = [edit.change for edit in Action.objects.get(pk=answer["action"]).edits.all()]
    assert (list(change.columns), change.after["tile_index"]) == (["tile_index"], 418)
    assert Action.objects.first().label == "Move Peddler to tile 418 of lantern-bay"


def test_a_door_takes_its_exit_along(town):
    town.do("object-1/move", tile=270)
    assert [town.things()[name]["tile"] for name in ("object-1", "exit-1")] == [270, 270]


def test_an_exit_takes_along_the_return_point_beside_it(town):
    house = ChangePoint.objects.get(pk=1).next_room
    town.do("object-1/move", tile=270)
    point = ReturnPoint.objects.get(room=town.room, from_room=house)
    assert abs(point.y // 32 * 36 + point.x // 32 - 270) in (1, 36)


def test_a_return_point_that_was_put_elsewhere_stays(town):
    house = ChangePoint.objects.get(pk=1).next_room
    point = edit(ReturnPoint.objects.get(room=town.room, from_room=house), x=624, y=400)
    town.do("object-1/move", tile=270)
    point.refresh_from_db()
    assert (point.x, point.y) == (624, 400)


def test_deleting_a_door_says_that_its_exit_stays(town):
    assert "exit on its tile" in town.do("object-1/delete")["message"]
    assert "exit" not in town.do("object-11/delete")["message"]


def test_a_shared_sprite_outlives_the_object_that_held_it(town):
    held = Asset.objects.get(object=1)
    town.do("object-1/delete")
    assert Asset.objects.get(pk=held.pk).object == named("door_2")


def test_a_return_point_moves_to_the_middle_of_the_tile(town):
    town.do("arrival-2/move", tile=36 * 8 + 19)
    assert town.things()["arrival-2"]["spots"] == [[19 * 32 + 16, 8 * 32 + 16]]


@pytest.mark.parametrize(
    ("path", "tile", "reason"),
    [
        ("object-11/move", 447, "Another object has this"),
        ("object-11/move", 36 * 24, "is not on the map"),
        ("object-11/move", -1, "is not on the map"),
        ("object-11/move", "left", "must be a whole number"),
        ("arrival-2/move", 0, "Nothing was saved"),
        ("object-14/move", 400, "no longer in this room"),
        ("arrival-2/delete", 0, "has no return point"),
    ],
)
def test_an_edit_that_the_forms_would_refuse_changes_nothing(town, path, tile, reason):
    before = everything()
    assert reason in town.do(path, tile=tile)["error"]
    assert everything() == before


def test_the_meters_follow_an_edit(town):
    answer = town.do("exit-1/delete")
    assert "<small>-32 B</small>" in answer["meters"]
    assert "2 warnings" in answer["meters"]


def test_a_duplicate_is_selected_beside_its_original(town):
    selected = town.do("object-11/duplicate")["select"]
    copy = town.things()[selected]
    assert copy["label"] == "Peddler"
    assert abs(copy["tile"] - 417) in (1, 36)


def test_a_deletion_can_be_undone_and_redone(town):
    before = everything()
    deletion = town.do("object-11/delete")
    after = everything()
    assert not GameObject.objects.filter(pk=11).exists()

    undone = town.do("undo", action=deletion["action"])
    assert everything() == before
    redone = town.do("undo", action=undone["action"])
    assert everything() == after
    town.do("undo", action=redone["action"])
    assert [action.label.partition(" ")[0] for action in Action.objects.all()[:4]] == [
        "Undo:",
        "Redo:",
        "Undo:",
        "Delete",
    ]


def test_undo_can_bring_an_old_error_back(town):
    edit(GameObject.objects.get(pk=11), tile_index=None)
    moved = town.do("object-11/move", tile=418)
    assert "1 error" in town.do("undo", action=moved["action"])["meters"]


def test_undo_never_overwrites_later_work_or_reverses_that_of_others(town):
    moved = town.do("object-11/move", tile=418)
    edit(named("peddler"), tile_index=419)

    assert "overwrite later work" in town.do("undo", action=moved["action"])["error"]
    assert "Only your own" in town.do("undo", action=Action.objects.first().pk)["error"]
    assert "Only your own" in town.do("undo", action=10**30)["error"]


@pytest.mark.parametrize("path", EVERY_EDIT)
def test_a_viewer_cannot_edit(town, path):
    assert Editor(map_reader(), town.room).post(path, tile=418).status_code == 403


def test_an_edit_needs_the_permission_for_every_row_that_it_writes(town):
    mover = Editor(map_reader("change_gameobject"), town.room)
    assert mover.post("object-11/move", tile=418).status_code == 200
    before = everything()

    response = mover.post("object-1/move", tile=270)

    assert response.status_code == 403
    assert "may not change change points" in response.json()["error"]
    assert everything() == before


def test_an_edit_is_never_a_get(town):
    assert town.get("object-11/delete").status_code == 405
