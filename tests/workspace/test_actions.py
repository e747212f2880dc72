import pytest

from objects.models import Asset, GameObject, Respawn
from reldens_admin.sync import baseline
from reldens_admin.workspace.actions import action, dry_run
from reldens_admin.workspace.errors import Refused
from reldens_admin.workspace.models import Action, GameFile
from reldens_admin.workspace.storage import save_file
from rooms.models import Room
from tests.support.games import edit

pytestmark = pytest.mark.usefixtures("sample_game")


def save(row, **values):
    with action("Test", author="someone"):
        for name, value in values.items():
            setattr(row, name, value)
        row.save()


def test_an_action_records_who_changed_what_with_its_cascades():
    with action("Delete the trees", author="someone"):
        GameObject.objects.get(pk=6).delete()
    entry = Action.objects.get()
    assert (entry.label, entry.author) == ("Delete the trees", "someone")
    recorded = [edit.change for edit in entry.edits.all()]
    assert {"objects", "objects_assets", "respawn"} <= {change.table for change in recorded}
    assert {(c.table, c.row_id): c.before for c in recorded} == {
        (c.table, c.row_id): c.before for c in baseline.changes()
    }


def test_an_action_that_changes_nothing_leaves_no_entry():
    with action("Dither", author="someone"):
        room = Room.objects.get(pk=4)
        save(room, title="Elsewhere")
        save(room, title="Town")
    assert not Action.objects.exists()


def test_rows_cannot_change_behind_the_history():
    with pytest.raises(RuntimeError):
        Room.objects.get(pk=4).save()
    with pytest.raises(TypeError), action("Bulk", author="someone"):
        Room.objects.update(title="x")


def test_a_new_error_is_refused_and_nothing_is_kept():
    with pytest.raises(Refused, match="never opens"), action("Two edits", author="someone"):  # noqa: PT012
        save(Room.objects.get(pk=5), title="Wood")
        save(Respawn.objects.get(pk=3), instances_limit=4_000_000_000)
    assert baseline.changes() == []


def test_an_old_error_does_not_block_an_unrelated_edit():
    npc = edit(GameObject.objects.get(pk=5), private_params='{"collisionType":3}')
    save(npc, private_params='{"collisionType":3,"yFix":2}', object_class_key="alfred")
    assert GameObject.objects.get(pk=5).object_class_key == "alfred"


def test_errors_that_a_repaired_map_brings_to_light_do_not_block_the_repair():
    forest = GameFile.objects.get(path="maps/reldens-forest.json")
    with action("Lose the map", author="someone", guarded=False):
        forest.delete()
    edit(Respawn.objects.get(pk=3), instances_limit=99_999)
    with action("Restore the map", author="someone") as draft:
        save_file(forest.path, forest.blob.read_bytes())
    assert "respawn-overflow" in {problem.rule for problem in draft.check.introduced}


@pytest.mark.parametrize("key", ["npc_2", "NPC_2", "ñpc_2", "npc_2 "])
def test_a_key_that_mysql_would_call_a_duplicate_is_refused(key):
    with pytest.raises(Refused, match="Another object has this key"):
        save(GameObject.objects.get(pk=5), object_class_key=key)


def test_two_objects_can_swap_tiles_in_one_action():
    with action("Swap", author="someone"):
        save(GameObject.objects.get(pk=5), tile_index=538)
        save(GameObject.objects.get(pk=8), tile_index=535)
    assert len(baseline.changes()) == 2


def test_an_id_is_never_used_twice_and_a_dry_run_uses_none():
    def add():
        return Respawn.objects.create(object_id=6, layer="respawn-area-monsters-lvl-1-2").pk

    with dry_run():
        checked = add()
    with action("Add", author="someone"):
        first = add()
    with action("Replace", author="someone"):
        Respawn.objects.get(pk=first).delete()
        assert (checked, first, add()) == (7, 7, 8)


def test_a_new_asset_takes_an_id_whose_sum_is_free():
    with action("Add", author="someone", guarded=False):
        # Object 5 with the next id, 14, would clash with object 10's asset 9.
        asset = Asset.objects.create(object_id=5, asset_key="hat", asset_file="axe.png")
    assert asset.pk == 15
