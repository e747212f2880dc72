"""What the panel tells a running game to do, for each kind of change."""

from django.db import transaction

from config.editing import set_value
from features.models import Feature, Snippet
from items.models import Item
from objects.models import GameObject, Reward
from reldens_admin.live.steps import steps_for
from reldens_admin.sync import pending
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from skills.models import Stat
from tests.support.games import edit
from tests.sync.helpers import delete, retitle, save_file

TOWN, FOREST = "reldens-town", "reldens-forest"


def steps(change):
    with transaction.atomic():
        change()
        found = steps_for(pending.changes()).model_dump(exclude_defaults=True, exclude={"files"})
        transaction.set_rollback(True)
    return found


def setting(name, value):
    return steps(lambda: set_value(name, value, author="test"))


def test_only_the_rooms_that_a_change_touches_are_made_again(sample_game):
    assert steps(lambda: retitle(5, "Smith")) == {"rooms": [TOWN]}
    assert steps(lambda: delete(GameObject.objects.get(pk=5))) == {"rooms": [TOWN]}
    moved = steps(lambda: edit(GameObject.objects.get(pk=5), room=Room.objects.get(name=FOREST)))
    assert moved == {"rooms": [FOREST, TOWN]}
    path = f"maps/{FOREST}.json"
    content = GameFile.objects.get(path=path).blob.read_bytes() + b" "
    assert steps(lambda: save_file(path, content)) == {"reload": ["rooms"], "rooms": [FOREST]}
    renamed = steps(lambda: edit(Room.objects.get(name=FOREST), name="woods"))
    assert {FOREST, "woods", TOWN} <= set(renamed["rooms"])


def test_an_item_reaches_the_rooms_that_drop_it(sample_game):
    reward = Reward.objects.filter(object__room__name=FOREST).exclude(item=None).first()
    found = steps(lambda: edit(Item.objects.get(pk=reward.item_id), label="Twig"))
    assert found["reload"] == ["items"]
    assert FOREST in found["rooms"]
    assert "reldens-house-1" not in found["rooms"]


def test_a_setting_makes_rooms_again_only_if_they_copy_it(sample_game):
    name = "server/rooms/data/sendAll"
    assert setting(name, True) == {"reload": ["config"], "settings": [name]}
    assert setting("server/players/physicsBody/speed", 90)["all_rooms"]
    assert setting("client/rooms/selection/allowOnLogin", False)["reload"] == ["config", "rooms"]


def test_each_table_is_reloaded_or_else_named_as_needing_a_restart(sample_game):
    assert steps(lambda: edit(Stat.objects.first(), label="Life"))["reload"] == ["stats"]
    assert steps(lambda: edit(Snippet(locale_id=1, key="hello"), value="Hi")) == {
        "reload": ["text"]
    }
    assert steps(lambda: edit(Feature.objects.first(), title="Talk")) == {
        "restart": ["The game reads features only at startup."]
    }
