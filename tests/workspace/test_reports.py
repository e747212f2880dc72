"""Whatever changes, the remembered sizes and problems equal freshly computed ones."""

import json

import pytest

from config.models import Config
from objects.models import Asset, GameObject, ObjectStat, Respawn
from reldens_admin.engine.versions import V39_9
from reldens_admin.sync.pull import pull
from reldens_admin.workspace import lint, loader, reports
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import GameFile, Report, StoredProblem
from reldens_admin.workspace.storage import save_file
from rooms.models import ReturnPoint, Room
from tests.support.games import edit, read_game, shared
from tests.support.scenes import tiled


def remembered():
    reports.refresh_all()
    sizes = dict(Report.objects.exclude(room_id=None).values_list("room_id", "bytes"))
    return sizes, sorted(StoredProblem.objects.values_list("rule", "message"))


def fresh():
    loader._stored_game.cache_clear()
    loader._outline_table.cache_clear()
    game = loader.load_game()
    sizes = {i.scene.room.id: i.payload and i.payload.bytes for i in lint.check_rooms(game)}
    return sizes, sorted((p.rule, p.message) for p in lint.all_problems(game))


WRITES = {
    "an object's params": lambda: edit(GameObject.objects.get(pk=5), client_params="{}"),
    "an object's room": lambda: edit(GameObject.objects.get(pk=5), room_id=2),
    "an object's lost room": lambda: edit(GameObject.objects.get(pk=5), room_id=999),
    "a part": lambda: edit(Respawn.objects.get(pk=3), instances_limit=9),
    "a part's owner": lambda: edit(Asset.objects.get(pk=3), object_id=13),
    "a part's look-up": lambda: edit(ObjectStat.objects.earliest("pk"), stat_id=999),
    "a neighbour's name": lambda: edit(Room.objects.get(pk=4), name="a-much-longer-name"),
    "a return point": lambda: ReturnPoint.objects.filter(room_id=5).delete(),
    "a deleted room": lambda: Room.objects.get(pk=5).delete(),
    "a world option": lambda: edit(Config.objects.get(path="rooms/world/timeStep"), value="0.125"),
    "another setting": lambda: edit(
        Config.objects.get(path="rooms/validation/enabled"), value="no"
    ),
    "a replaced map": lambda: save_file("maps/reldens-town.json", json.dumps(tiled()).encode()),
    "a deleted map": lambda: GameFile.objects.get(path="maps/reldens-town.json").delete(),
    "a deleted tileset": lambda: GameFile.objects.get(path="maps/reldens-town.png").delete(),
    "a deleted sprite": lambda: GameFile.objects.get(path__endswith="healer-1.png").delete(),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_reports_follow_a_write(sample_game, write):
    before = remembered()
    with action("Test", author="test", guarded=False):
        write()
    assert before != remembered() == fresh()


def test_reports_follow_a_pull(sample_game):
    before = remembered()
    pull(read_game(shared("sample/dump.sql"), assets=shared("sample/assets")), version=V39_9)
    assert before != remembered() == fresh()


def test_an_edit_leaves_other_rooms_reports_alone(sample_game):
    reports.refresh_all()
    edit(GameObject.objects.get(pk=5), title="Alf")
    assert set(
        Room.objects.exclude(pk__in=Report.objects.exclude(room_id=None).values("room_id"))
    ) == {Room.objects.get(name="reldens-town")}
