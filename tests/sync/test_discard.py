import pytest
from django.urls import reverse

from config.models import Config
from objects.models import Asset, GameObject
from reldens_admin.sync import pending
from reldens_admin.sync.discard import discard
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo
from rooms.models import ReturnPoint, Room
from tests.support.games import edit, shared
from tests.support.history import broken_links
from tests.sync.helpers import (
    add_enemy,
    add_room,
    delete,
    editing,
    in_workspace,
    move_player,
    release,
    retitle,
    save_file,
)

pytestmark = pytest.mark.usefixtures("sample_game")
SPRITE = "sample/assets/custom/sprites/people-b-x2.png"


def test_discarding_one_change_leaves_the_others():
    retitle(5, "Bruce")
    retitle(8, "Kept")
    discard(("objects", 5), author="test")
    assert [change.row_id for change in pending.changes()] == [8]
    assert Action.objects.first().label == f"Discard the change to “{GameObject.objects.get(pk=5)}”"


def test_a_new_room_takes_with_it_what_was_put_there():
    cave = add_room()
    add_enemy(room_id=cave.pk)
    move_player(cave.pk)
    edit(GameObject.objects.get(pk=5), room=cave)
    discard(("rooms", cave.pk), author="test")
    assert pending.changes() == []


def test_a_new_room_takes_the_new_files_that_only_it_uses():
    for name in ("own", "shared", "spare"):
        save_file(f"maps/{name}.json", b"{}")
    cave = edit(add_room(), map_filename="own.json", scene_images="shared.json")
    edit(Room.objects.get(pk=2), map_filename="shared.json")
    discard(("rooms", cave.pk), author="test")
    left = [change.after.get("path") for change in pending.changes()]
    assert left == [None, "maps/shared.json", "maps/spare.json"]


def test_a_new_room_leaves_the_new_sprites_that_are_still_used():
    for name in ("lone", "moved", "named"):
        save_file(f"custom/sprites/{name}.png", shared(SPRITE).read_bytes())
    cave = add_room()
    for name in ("lone", "named"):
        edit(add_enemy(name, cave.pk).assets.get(), asset_file=f"{name}.png")
    edit(Config.objects.get(path="players/animations/fallbackImage"), value="named")
    edit(GameObject.objects.get(pk=5), room=cave)
    edit(Asset.objects.filter(object=5).first(), asset_file="moved.png")
    discard(("rooms", cave.pk), author="test")
    left = [change.after["path"] for change in pending.changes() if "path" in change.columns]
    assert left == ["custom/sprites/moved.png", "custom/sprites/named.png"]


@pytest.mark.parametrize("half", [0, 1])
def test_a_renumbered_row_is_one_change(admin_client, half):
    start, point = in_workspace(), ReturnPoint.objects.filter(is_default=0).first()
    with editing():
        point.delete()
        point.is_default = None
        point.save()
    (listed,) = admin_client.get(reverse("sync:changes")).context["listed"]
    assert [entry.verb for entry in listed.entries] == ["Renumbered"]
    discard(pending.changes()[half].key, author="test")
    assert in_workspace() == start


def test_a_deleted_part_comes_back_with_its_object_and_its_room():
    start = in_workspace()
    delete(Room.objects.get(pk=5))
    discard((Asset._meta.db_table, 11), author="test")
    assert in_workspace() == start


def test_an_exit_to_a_room_that_stays_deleted_stays_deleted():
    for pk in (2, 6):
        delete(Room.objects.get(pk=pk))
    discard(("rooms", 2), author="test")
    assert list(Room.objects.filter(pk__in=[2, 6]).values_list("pk", flat=True)) == [2]
    assert broken_links() == []


def test_discarding_all_goes_back_to_the_last_release_and_can_be_undone():
    retitle(5, "Released")
    release()
    released = in_workspace()
    retitle(5, "Pending")
    add_enemy()
    edited = in_workspace()
    discard(None, author="test")
    assert in_workspace() == released
    undo(Action.objects.first(), author="test")
    assert in_workspace() == edited
