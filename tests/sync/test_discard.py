import pytest

from objects.models import Asset, GameObject
from reldens_admin.sync import pending
from reldens_admin.sync.discard import discard
from reldens_admin.workspace.links import broken_links
from reldens_admin.workspace.models import Action
from reldens_admin.workspace.undo import undo
from rooms.models import Room
from tests.support.games import edit
from tests.sync.helpers import (
    add_enemy,
    add_room,
    delete,
    in_workspace,
    move_player,
    release,
    retitle,
)

pytestmark = pytest.mark.usefixtures("sample_game")


def test_discarding_one_change_leaves_the_others():
    retitle(5, "Bruce")
    retitle(8, "Kept")
    discard(("objects", 5), author="test")
    assert [change.row_id for change in pending.changes()] == [8]


def test_a_new_room_takes_with_it_what_was_put_there():
    cave = add_room()
    add_enemy(room_id=cave.pk)
    move_player(cave.pk)
    edit(GameObject.objects.get(pk=5), room=cave)
    discard(("rooms", cave.pk), author="test")
    assert pending.changes() == []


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
    assert list(broken_links()) == []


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
