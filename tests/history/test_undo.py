import pytest

from config.models import Config
from objects.models import Asset, GameObject, Respawn
from reldens_admin.workspace import tables
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import Refused, UserError
from reldens_admin.workspace.models import Action, GameFile
from reldens_admin.workspace.storage import save_file
from reldens_admin.workspace.undo import undo
from rooms.models import ChangePoint, Room
from tests.support.games import edit
from tests.support.history import delete, everything, named, unrecorded

pytestmark = pytest.mark.usefixtures("demo_game")


def edited(row, **values):
    edit(row, **values)
    return Action.objects.first()


def added(model, **values):
    return edited(model(), **values)


def add_room():
    return added(Room, name="cellar", title="Cellar", map_filename="x.json", scene_images="x.png")


def test_an_undo_is_a_new_action_that_can_be_undone():
    original = edited(named("peddler"), title="Pedlar")
    undone = undo(original, author="second")
    assert (undone.label, undone.author) == ("Undo: Test", "second")
    assert named("peddler").title == "Peddler"
    undo(undone, author="third")
    assert named("peddler").title == "Pedlar"


def test_a_deleted_room_comes_back_with_its_objects_their_parts_and_the_exits_to_it():
    start = everything()
    deletion = delete(Room.objects.get(name="whisper-wood"))
    assert {"rooms_change_points", "objects", "rewards"} < {e.table for e in deletion.edits.all()}
    undo(deletion, author="test")
    assert everything() == start


def test_undoing_everything_in_reverse_restores_the_game():
    start = everything()
    add_room()
    edit(named("redcap"), room=Room.objects.get(name="cellar"))
    delete(Room.objects.get(name="cellar"))
    edit(named("peddler"), private_params=None)
    for done in list(Action.objects.all()):
        undo(done, author="test")
    assert everything() == start


def test_later_work_on_other_columns_is_kept():
    first = edited(named("peddler"), title="Pedlar")
    edit(named("peddler"), tile_index=400)
    undo(first, author="test")
    assert (named("peddler").title, named("peddler").tile_index) == ("Peddler", 400)


@pytest.mark.parametrize("write", [edit, unrecorded], ids=["edited", "pulled"])
def test_later_work_on_the_same_column_is_overwritten_only_on_request(write):
    first = edited(named("peddler"), title="Pedlar")
    write(named("peddler"), title="Hawker")
    with pytest.raises(UserError, match="overwrite later work: the object “peddler”"):
        undo(first, author="test")
    assert named("peddler").title == "Hawker"
    undo(first, author="test", overwrite=True)
    assert named("peddler").title == "Peddler"


def test_a_column_that_is_already_back_is_not_later_work():
    first = edited(named("peddler"), title="Pedlar", tile_index=400)
    edit(named("peddler"), title="Peddler")
    assert undo(first, author="test").edits.get().change.columns == ["tile_index"]


def test_an_action_cannot_be_undone_twice():
    deletion = delete(named("redcap"))
    undo(deletion, author="test")
    with pytest.raises(UserError, match="nothing to undo"):
        undo(deletion, author="test", overwrite=True)


def test_a_row_deleted_since_stays_deleted_while_the_others_go_back():
    with action("Both", author="test") as both:
        for key in ("peddler", "innkeeper"):
            edit(named(key), title="Somebody")
    delete(named("innkeeper"))
    with pytest.raises(UserError, match="later work"):
        undo(both.action, author="test")
    undo(both.action, author="test", overwrite=True)
    assert named("peddler").title == "Peddler"
    assert not GameObject.objects.filter(client_key="innkeeper").exists()


def test_an_add_is_not_undone_under_a_row_that_has_come_to_use_it():
    addition = add_room()
    exit_added = added(ChangePoint, room_id=1, tile_index=5, next_room=Room.objects.last())
    with pytest.raises(UserError, match=r"room “cellar”.*“Exit on tile 5” has come to use it"):
        undo(addition, author="test", overwrite=True)
    undo(exit_added, author="test")
    undo(addition, author="test")
    assert not Room.objects.filter(name="cellar").exists()


def test_an_add_is_undone_along_with_the_rows_that_it_pointed_at_the_new_one():
    start = everything()
    with action("Move out", author="test", guarded=False) as draft:
        add_room()
        edit(named("innkeeper"), room=Room.objects.get(name="cellar"))
    undo(draft.action, author="test")
    assert everything() == start


def test_a_part_does_not_come_back_before_its_object():
    part_deleted = delete(named("redcap").respawns.get())
    object_deleted = delete(named("redcap"))
    with pytest.raises(UserError, match=r"is gone.+Undo “Delete redcap” first"):
        undo(part_deleted, author="test", overwrite=True)
    undo(object_deleted, author="test")
    undo(part_deleted, author="test")
    assert named("redcap").respawns.get().instances_limit == 12


def test_a_row_that_was_an_orphan_all_along_comes_back_on_request():
    deletion = delete(unrecorded(Respawn.objects.first(), object_id=999))
    with pytest.raises(UserError, match="object 999, which does not exist"):
        undo(deletion, author="test")
    undo(deletion, author="test", overwrite=True)
    assert Respawn.objects.first().object_id == 999


def test_an_undo_may_bring_an_error_back():
    broken = unrecorded(named("peddler"), private_params='{"collisionType":3}')
    undo(edited(broken, private_params='{"collisionType":2}'), author="test")
    assert named("peddler").private_params == '{"collisionType":3}'


def test_an_undo_that_would_duplicate_a_key_changes_nothing():
    deletion = delete(named("redcap"))
    edit(named("dewdrop"), object_class_key="RedCap")
    assets = Asset.objects.count()
    with pytest.raises(Refused, match="Another object has this key"):
        undo(deletion, author="test", overwrite=True)
    assert Asset.objects.count() == assets


def test_two_objects_swap_their_tiles_back():
    start = everything()
    first, second = named("door_1"), named("door_2")
    tiles = first.tile_index, second.tile_index
    with action("Swap", author="test") as draft:
        edit(first, tile_index=tiles[1])
        edit(second, tile_index=tiles[0])
    undo(draft.action, author="test")
    assert everything() == start


def test_a_replaced_file_gets_its_content_back():
    path = "custom/sprites/door.png"
    content = GameFile.objects.get(path=path).blob.read_bytes()
    with action("Upload", author="test", guarded=False) as draft:
        save_file(path, b"other")
    undo(draft.action, author="test")
    assert GameFile.objects.get(path=path).blob.read_bytes() == content


def test_a_deleted_file_does_not_come_back_beside_a_new_one_of_its_name():
    deletion = delete(GameFile.objects.get(path="custom/sprites/door.png"))
    with action("Upload", author="test", guarded=False):
        save_file("custom/sprites/door.png", b"other")
    with pytest.raises(UserError, match="another file"):
        undo(deletion, author="test", overwrite=True)


def test_a_row_that_a_pull_removed_needs_no_undo():
    addition = added(Config, scope="server", path="a/b", value="1", type_id=1)
    tables.empty(Config)
    with pytest.raises(UserError, match="nothing to undo"):
        undo(addition, author="test")


def test_a_change_of_layer_goes_back_with_the_keys_that_followed_it():
    start = everything()
    move = edited(named("redcap"), layer_name="respawn-area-rocks")
    assert move.edits.filter(table="objects_animations").count() == 4
    undo(move, author="test")
    assert everything() == start
