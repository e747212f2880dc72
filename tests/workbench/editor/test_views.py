import pytest

from objects.models import GameObject, Respawn
from reldens_admin.engine.payload import Payload
from reldens_admin.workspace import loader
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.editor import Editor, map_reader, map_url
from tests.support.games import edit
from tests.support.history import delete
from tests.support.people import client_with
from tests.support.queries import queries_for


@pytest.fixture
def wood(admin_client, demo_game):
    return Editor(admin_client, Room.objects.get(name="whisper-wood"))


def test_spawned_objects_stand_where_the_payload_has_them(wood):
    entries = Payload(loader.load_scene(wood.room.pk)).entries.values()
    drawn = [spot for t in wood.things().values() if t["kind"] == "object" for spot in t["spots"]]
    assert sorted(drawn) == sorted([entry.data["x"], entry.data["y"]] for entry in entries)


def test_an_area_shows_its_instances_against_its_tiles(wood):
    labels = wood.get("source").json()["drawing"]["zones"]["labels"]
    assert labels[0]["text"] == "respawn-area: 30 on 306 tiles"


@pytest.mark.parametrize(
    ("params", "body"),
    [
        ("{}", "pushable"),
        ('{"collisionType":2}', "blocking"),
        ('{"collisionType":4}', "blocking"),
        ('{"collisionType":2,"collisionResponse":false}', "walk-through"),
        ('{"collisionType":2,"collisionResponse":null}', "walk-through"),
    ],
)
def test_an_object_is_marked_with_its_body(town, params, body):
    edit(GameObject.objects.get(pk=11), private_params=params)
    assert town.things()["object-11"]["body"] == body


def test_a_sprite_is_cut_with_its_margin_and_spacing_at_its_first_frame(town):
    obj = edit(GameObject.objects.get(pk=11), client_params='{"frameStart":4}')
    cut = '{"frameWidth":30,"frameHeight":40,"margin":1,"spacing":2}'
    edit(obj.assets.get(), extra_params=cut)
    sprite = town.things()["object-11"]["sprite"]
    assert [sprite[key] for key in ("x", "y", "width", "height")] == [33, 43, 30, 40]


def test_a_problem_marks_its_thing_and_is_listed_with_it(town):
    edit(GameObject.objects.get(pk=11), private_params='{"collisionType":3}')
    assert [t["id"] for t in town.things().values() if t["severity"] == "error"] == ["object-11"]
    assert "has collisionType 3" in town.panel("object-11")
    assert "has collisionType 3" not in town.panel("object-10")


def test_offsets_that_json_cannot_hold_never_reach_the_page(town):
    edit(
        GameObject.objects.get(pk=11),
        private_params='{"xFix":1e999,"randomMovement":{"maxTiles":1e999}}',
        client_params='{"positionFix":{"x":-1e999},"frameStart":1e999}',
    )
    assert "Infinity" not in town.get("source").text


def test_a_room_that_never_opens_still_shows_its_map_and_why(wood):
    edit(Respawn.objects.filter(object__room=wood.room).first(), instances_limit=99_999)
    text = wood.client.get(map_url(wood.room)).text
    assert "Never opens" in text
    assert "whisper-wood never opens" in text
    assert wood.get("source").json()["source"]["error"] == ""


def test_a_missing_map_is_named_and_its_things_can_still_be_deleted(town):
    delete(GameFile.objects.get(path="maps/lantern-bay.json"))
    assert "There is no file maps/lantern-bay.json" in town.client.get(map_url(town.room)).text
    assert "no readable map" in town.do("object-11/move", tile=418)["error"]
    assert "Delete Peddler" in town.do("object-11/delete")["message"]


def test_every_awkward_room_has_a_page_and_each_of_its_things_a_panel(admin_client, edge_game):
    for room in Room.objects.all():
        editor = Editor(admin_client, room)
        assert admin_client.get(map_url(room)).status_code == 200
        assert all("<h2>" in editor.panel(name) for name in editor.things())


def test_a_name_stays_text(town):
    edit(GameObject.objects.get(pk=11), title="</script><b>")
    for html in (town.client.get(map_url(town.room)).text, town.panel("object-11")):
        assert "&lt;b&gt;" in html
        assert "<b>" not in html


def test_a_viewer_is_offered_nothing_that_writes(town):
    viewer = Editor(map_reader(), town.room)
    assert 'data-movable=""' in viewer.client.get(map_url(town.room)).text
    assert "data-do" not in viewer.panel("object-11")
    assert "data-preset" not in viewer.panel("tile-400")


def test_the_map_needs_the_permission_to_view_objects(town):
    client = client_with("view_room", "view_gamefile")
    assert client.get(map_url(town.room)).status_code == 403


def test_a_panel_opened_as_a_page_leads_to_the_map(town):
    url = map_url(town.room)
    assert town.client.get(f"{url}object-11/").url == f"{url}#object-11"


def test_a_room_that_does_not_exist_is_not_found(town):
    assert town.client.get(map_url(Room(pk=10**20))).status_code == 404


def test_more_objects_take_no_more_queries(editor):
    editor.add("npc", 41)
    few = queries_for(editor.client, map_url(editor.room))
    for tile in range(42, 48):
        editor.add("npc", tile)
    assert editor.room.game_objects.count() == 7
    assert queries_for(editor.client, map_url(editor.room)) == few
