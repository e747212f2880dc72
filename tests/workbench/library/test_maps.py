import json

import pytest
from django.urls import reverse

from benchmarks.client import form_data
from reldens_admin.panel.files import file_url
from reldens_admin.workspace import loader, storage
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.names import safe_name
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import delete, everything, named
from tests.support.pages import read_form
from tests.support.races import just_before_the_lock
from tests.support.scenes import tiled
from tests.support.uploads import (
    TILED_EXAMPLES,
    answer,
    complaints,
    content_of,
    errors_of,
    map_using,
    png,
    repainted,
    said,
    tiled_example,
    upload,
)

pytestmark = pytest.mark.usefixtures("demo_game")


@pytest.fixture
def new_room(admin_client):
    def post(content, *images, filename="cave.json", **values):
        files = {
            "map": upload(filename, content),
            "images": [upload(i, repainted(i)) for i in images],
        }
        return admin_client.post(reverse("library:new_room"), files | values)

    return post


@pytest.fixture
def replace(admin_client):
    def post(name, content, *images):
        url = reverse("library:replace_map", args=[Room.objects.get(name=name).pk])
        files = {
            "map": upload("new.json", content),
            "images": [upload(i, repainted(i)) for i in images],
        }
        return admin_client.post(url, files)

    return post


def stored_map(name):
    return json.loads(content_of(f"maps/{name}.json"))


def go_on(client, response, **values):
    """Send the answers, look at the preview, and send them again."""
    values = form_data(response.text) | values
    del values["csrfmiddlewaretoken"]  # So that each call is a request of its own.
    preview = client.post(url := response.request["PATH_INFO"], values)
    return preview if preview.status_code == 302 else client.post(url, form_data(preview.text))


def resized(data, width, left=0):
    old = data["width"]
    for layer in data["layers"]:
        lines = (layer["data"][start:][:old] for start in range(0, len(layer["data"]), old))
        layer["data"] = [
            tile for line in lines for tile in ([0] * left + line + [0] * width)[:width]
        ]
    return data | {"width": width}


def clash(path):
    return f"conflict-{GameFile.objects.get(path=path).pk}"


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("..\\../a b,c.PNG", "a-b-c.PNG"),
        ("nul.png", "nul-file.png"),
        ("<>.png", "file.png"),
        ("城.png", "城.png"),
        ("x" * 300 + ".png", "x" * 60 + ".png"),
    ],
)
def test_file_names_are_made_safe(name, safe):
    assert safe_name(name) == safe


def test_a_map_and_its_tilesets_make_a_room(new_room):
    data = map_using("rock.png", "lantern-bay.png")
    response = new_room(data, "rock.png", "spare.png", filename="Dark cave.tmj")
    room = Room.objects.get(name="Dark-cave")
    assert response.url == reverse("editor:room", args=[room.pk])
    assert (room.title, room.scene_images) == ("Dark cave", "rock.png,lantern-bay.png")
    assert content_of("maps/Dark-cave.json") == json.dumps(data).encode()
    assert not GameFile.objects.filter(path="maps/spare.png").exists()
    assert errors_of(room) == []


def test_the_map_is_made_to_name_its_images_as_they_are_stored(new_room):
    new_room(map_using("../art/Old, rocks.png", "C:\\art\\LANTERN-BAY.png"), "old, ROCKS.png")
    images = [tileset["image"] for tileset in stored_map("cave")["tilesets"]]
    assert images == ["Old-rocks.png", "lantern-bay.png"]
    assert errors_of(Room.objects.get(name="cave")) == []


def test_scene_images_holds_as_many_names_as_fit(new_room):
    images = [letter * 56 + ".png" for letter in "abcde"]
    new_room(map_using(*images), *images)
    assert Room.objects.get(name="cave").scene_images == ",".join(images[:4])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_map_is_stored_in_the_encoding_that_the_game_reads(new_room, encoding):
    text = json.dumps(tiled())
    new_room(text.encode(encoding), "tiles.png")
    assert content_of("maps/cave.json") == text.encode()


@pytest.mark.parametrize(
    ("content", "setting"),
    [
        (b'<?xml version="1.0"?><map/>', "has no layers"),
        (png(), "not UTF-8"),
        (b"", "not valid JSON"),
        (tiled(orientation="isometric"), "Draw it as an orthogonal map"),
        (tiled() | {"layers": [{"name": "a", "data": "AAAA"}]}, "not the size of the map"),
        (tiled() | {"layers": [{"name": "a", "objects": []}]}, "has no tile layers"),
        (tiled(tilesets=[{"source": "rock.tsx"}]), "rock.tsx. Upload those"),
        (tiled(tilesets=[{"name": "a", "tiles": []}]), "Based on Tileset Image"),
        (tiled(tilesets=[]), "has 0 tilesets"),
        (map_using("a/tiles.png", "b/Tiles.png"), "Rename one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_map_that_the_game_cannot_use_is_refused_with_its_remedy(new_room, content, setting):
    before = everything()
    assert setting in complaints(new_room(content, "tiles.png"))
    assert everything() == before


def test_a_file_past_the_limit_is_refused(new_room):
    assert "limit of 32 MB" in complaints(new_room(b" " * (storage.MAX_FILE_BYTES + 1)))


def test_what_was_uploaded_is_kept_while_mistakes_are_put_right(new_room, admin_client):
    response = new_room(map_using("a.png", "b.png"), "a.png", name="lantern-bay")
    assert "also needs b.png" in complaints(response)
    assert "already a room named lantern-bay" in complaints(response)
    answer(admin_client, response, name="den", images=[upload("b.png", png("blue"))])
    assert Room.objects.get(name="den").scene_images == "a.png,b.png"


def test_an_altered_list_of_kept_files_is_ignored(admin_client):
    response = admin_client.post(reverse("library:new_room"), {"kept": '{"map":{"a":"../x"}}'})
    assert complaints(response) == "Choose a map."


@pytest.mark.parametrize(
    ("choice", "image"), [("replace", "lantern-bay.png"), ("keep-both", "lantern-bay-2.png")]
)
def test_another_rooms_tileset_is_replaced_only_if_asked(new_room, admin_client, choice, image):
    edit(Room.objects.get(name="lantern-bay"), scene_images="only-its-map-names-it.png")
    before = everything()
    uploaded = repainted("lantern-bay.png")
    response = new_room(map_using("lantern-bay.png"), "lantern-bay.png")
    assert "used by lantern-bay" in response.text
    assert everything() == before
    answer(admin_client, response, **{clash("maps/lantern-bay.png"): choice})
    assert stored_map("cave")["tilesets"][0]["image"] == image
    assert content_of(f"maps/{image}") == uploaded
    assert (content_of("maps/lantern-bay.png") == uploaded) is (choice == "replace")


def test_a_tileset_named_with_a_dot_folder_is_drawn_and_kept(admin_client):
    room = edit(Room.objects.get(name="lantern-bay"), scene_images="only-its-map-names-it.png")
    data = stored_map("lantern-bay")
    data["tilesets"][0]["image"] = "./lantern-bay.png"
    edit(
        GameFile.objects.get(path="maps/lantern-bay.json"),
        **storage.store("maps/lantern-bay.json", json.dumps(data).encode()),
    )
    assert errors_of(room) == []
    image = GameFile.objects.get(path="maps/lantern-bay.png")
    source = admin_client.get(reverse("editor:source", args=[room.pk])).json()["source"]
    assert source["images"] == [file_url(image)]
    response = admin_client.post(reverse("library:delete_file", args=[image.pk]))
    assert "because lantern-bay uses it" in said(response)


def test_a_new_room_takes_an_unused_maps_name_only_if_asked(new_room, admin_client):
    inn = edit(Room.objects.get(name="crooked-lantern"), name="inn")
    response = new_room(tiled(), "tiles.png", name="crooked-lantern")
    assert "is the map of inn" in complaints(response)
    delete(inn)
    response = answer(admin_client, response, name="crooked-lantern")
    assert stored_map("crooked-lantern") != tiled()
    choice = {clash("maps/crooked-lantern.json"): "replace"}
    answer(admin_client, response, name="crooked-lantern", **choice)
    assert stored_map("crooked-lantern") == tiled()


def test_a_rooms_own_files_are_replaced_with_no_question(replace):
    data = stored_map("crooked-lantern") | {"note": "new"}
    assert replace("crooked-lantern", data, "crooked-lantern.png").status_code == 302
    assert (stored_map("crooked-lantern"), content_of("maps/crooked-lantern.png")) == (
        data,
        repainted("crooked-lantern.png"),
    )


@pytest.mark.parametrize("left", [0, 3])
def test_a_rooms_contents_stay_on_their_scenery_on_a_wider_map(replace, admin_client, left):
    room, old = Room.objects.get(name="lantern-bay"), stored_map("lantern-bay")["width"]

    def places(width):
        rows = [*room.game_objects.order_by("pk"), *room.change_points.order_by("pk")]
        return [divmod(row.tile_index, width) for row in rows]

    before, arrivals = places(old), list(room.return_points.order_by("pk").values_list("x", "y"))
    response = replace("lantern-bay", resized(stored_map("lantern-bay"), old + 3, left))
    assert "Check where" in complaints(response)
    assert places(old) == before
    assert go_on(admin_client, response, columns=left).status_code == 302
    assert places(old + 3) == [(row, column + left) for row, column in before]
    moved = list(room.return_points.order_by("pk").values_list("x", "y"))
    assert moved == [(x + 32 * left, y) for x, y in arrivals]


def test_a_wider_map_sent_twice_at_once_moves_objects_once(replace, admin_client, monkeypatch):
    data = stored_map("lantern-bay")
    old, tile = data["width"], named("peddler").tile_index
    questions = replace("lantern-bay", resized(data, old + 1))
    # Moved twice, some of these would leave the map, and the second request be refused.
    for obj in named("peddler").room.game_objects.exclude(object_class_key="peddler"):
        delete(obj)
    for point in named("peddler").room.change_points.all():
        delete(point)

    def send():
        assert go_on(admin_client, questions).status_code == 302

    just_before_the_lock(monkeypatch, send)
    send()
    assert divmod(named("peddler").tile_index, old + 1) == divmod(tile, old)


def test_a_map_too_narrow_for_an_object_is_refused(replace, admin_client):
    before = everything()
    response = replace("crooked-lantern", resized(stored_map("crooked-lantern"), 2))
    assert "outside it: innkeeper" in complaints(go_on(admin_client, response))
    assert everything() == before


def test_objects_follow_a_renamed_layer(replace, admin_client):
    data = stored_map("gloomcap-hollow")
    [number] = [n for n, layer in enumerate(data["layers"]) if layer["name"] == "respawn-area"]
    data["layers"][number]["name"] = "deep-respawn-area"
    response = replace("gloomcap-hollow", data)
    answer(admin_client, response, **{f"layer-{number}": "deep-respawn-area"})
    assert named("gloomcap").respawns.get().layer == "deep-respawn-area"
    assert errors_of(named("gloomcap").room) == []


@pytest.mark.parametrize(("choice", "file"), [("replace", "cave"), ("keep-both", "den")])
def test_a_shared_map_is_replaced_for_all_or_for_one(new_room, replace, admin_client, choice, file):
    new_room(tiled(), "tiles.png")
    edit(Room(name="den", title="Den", map_filename="cave.json", scene_images="tiles.png"))
    response = replace("den", data := map_using("lantern-bay.png"))
    answer(admin_client, response, **{clash("maps/cave.json"): choice})
    den, cave = Room.objects.get(name="den"), Room.objects.get(name="cave")
    assert (den.map_filename, stored_map(file)) == (f"{file}.json", data)
    assert den.scene_images == "lantern-bay.png"
    assert cave.scene_images == stored_map("cave")["tilesets"][0]["image"]


def test_a_room_whose_map_is_missing_asks_how_wide_that_was(replace, admin_client):
    data, tile = stored_map("crooked-lantern"), named("innkeeper").tile_index
    delete(GameFile.objects.get(path="maps/crooked-lantern.json"))
    response = replace("crooked-lantern", resized(data, data["width"] + 1))
    go_on(admin_client, response, width=data["width"])
    assert divmod(named("innkeeper").tile_index, data["width"] + 1) == divmod(tile, data["width"])
    assert errors_of(Room.objects.get(name="crooked-lantern")) == []


def test_on_39_8_a_replaced_map_is_stored_under_its_rooms_name(replace):
    Workspace.objects.update(version_name="39.8")
    edit(Room.objects.get(name="whisper-wood"), name="old-wood")
    assert replace("old-wood", content_of("maps/whisper-wood.json")).status_code == 302
    assert Room.objects.get(name="old-wood").map_filename == "old-wood.json"


@pytest.mark.parametrize("name", TILED_EXAMPLES)
def test_an_example_of_tiled_becomes_a_room(admin_client, name):
    response = admin_client.post(reverse("library:new_room"), tiled_example(name))
    assert errors_of(Room.objects.get(name=name)) == []
    assert "Converted it from Tiled" in said(response)
    assert ("“Objects”" in said(response)) is (name == "orthogonal-outside")
    assert all(isinstance(layer["data"], list) for layer in stored_map(name)["layers"])


def test_a_new_room_admits_guests_if_the_starting_room_does(admin_client):
    Workspace.objects.update(version_name="39.8")
    start = loader.load_game().starting_room
    for custom, expected in (('{"allowGuest":true}', True), (None, False)):
        edit(Room.objects.get(pk=start.id), customData=custom)
        assert ("guests" in read_form(admin_client, reverse("library:new_room"))) is expected
