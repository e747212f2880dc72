"""The plugin classes that the game reports take the place of guesses."""

from objects.models import GameObject
from reldens_admin.engine.checks import check_room
from reldens_admin.engine.plugin import Plugin
from reldens_admin.workspace import loader, reports
from reldens_admin.workspace.models import StoredProblem, Workspace
from tests.support.games import edit
from tests.sync.two_games import run


def told(obj):
    reports.refresh_rooms([obj.room_id])
    found = StoredProblem.objects.filter(rule="class-unknown", row_id=obj.pk)
    approximations = check_room(loader.load_scene(obj.room_id)).payload.approximations
    return " ".join([*(p.message for p in found), *(a for a in approximations if str(obj) in a)])


def test_an_object_with_no_stock_class_is_judged_by_the_report(plugin, status):
    obj = edit(GameObject.objects.get(pk=5), class_type_id=None)
    status()
    assert "unless a plugin provides one" in told(obj)
    plugin.start(classes={"objects": []}, client_script=True)
    status()
    assert told(obj).endswith("no plugin of the game provides one, so it is skipped.")
    assert Workspace.load().plugin is Plugin.SERVER_AND_CLIENT
    plugin.start(classes={"objects": [obj.object_class_key]})
    run("pull", "dev")
    assert told(obj) == f"A plugin provides the class of {obj}: it is left out."
