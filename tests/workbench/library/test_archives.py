import io
import json
import zipfile
from functools import partial
from types import SimpleNamespace

import pytest
import yaml
from django.db.models import QuerySet
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st

from items.models import Item
from objects.models import Asset
from reldens_admin.sync.folder.exporting import export_folder
from reldens_admin.sync.pull import pull
from reldens_admin.sync.rows import overwrite
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workbench.library.archives.adding import add_room
from reldens_admin.workbench.library.archives.reading import Archive
from reldens_admin.workbench.library.archives.writing import write_archive
from reldens_admin.workspace.actions import action, dry_run
from reldens_admin.workspace.copies import with_parts
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.storage import save_file
from rooms.models import Room
from skills.models import Stat
from tests.support.games import ROOT, edit, quiet, read_game, shared
from tests.support.history import delete, everything, named
from tests.support.uploads import complaints, content_of, errors_of, png, repainted, said, upload

YAML = SimpleNamespace(
    loads=partial(yaml.load, Loader=yaml.CSafeLoader), dumps=partial(yaml.safe_dump, width=60)
)
ROOM = ("rooms", 0)
OBJECT = (*ROOM, "objects", 0)


@pytest.fixture
def download(demo_game, admin_client):
    def get(name):
        url = reverse("library:download_room", args=[Room.objects.get(name=name).pk])
        with zipfile.ZipFile(io.BytesIO(admin_client.get(url).content)) as archive:
            return {path: archive.read(path) for path in archive.namelist()}

    return get


@pytest.fixture
def add(admin_client):
    def post(entries, **values):
        content = entries if isinstance(entries, bytes) else zipped(entries)
        archive = {"archive": upload("room.zip", content)}
        return admin_client.post(reverse("library:add_archive"), archive | values)

    return post


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for path, content in entries.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def altered(entries, *path, value):
    """The entries, with another value at this path in the manifest."""
    name, form = ("room.json", json) if "room.json" in entries else ("room.yaml", YAML)
    node = manifest = form.loads(entries[name])
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return entries | {name: form.dumps(manifest)}


def format_1():
    with zipfile.ZipFile(ROOT / "tests/upgrade/0.1.0/room.zip") as archive:
        return {path: archive.read(path) for path in archive.namelist()}


def test_an_archive_holds_the_rows_the_map_and_the_sprites(download):
    entries = download("gloomcap-hollow")
    assert list(entries) == [
        "room.yaml",
        "assets/maps/gloomcap-hollow.json",
        "assets/maps/gloomcap-hollow.png",
        "assets/custom/sprites/gloomcap.png",
        "assets/custom/sprites/emberdrop.png",
    ]
    [room] = YAML.loads(entries["room.yaml"])["rooms"]
    assert room["rooms_change_points"][0]["next_room_id"] == "whisper-wood"
    assert "hp" in {row["stat_id"] for row in room["objects"][0]["objects_stats"]}


def test_an_archive_spells_its_room_as_the_files_for_git_do(download, tmp_path):
    export_folder(tmp_path, quiet)
    in_git = (tmp_path / "content/rooms/gloomcap-hollow.yaml").read_bytes()
    assert in_git in download("gloomcap-hollow")["room.yaml"]


def test_format_1_gives_the_same_room_as_the_present_format(download, add):
    def added(entries):
        with dry_run():
            room, _ = add_room(Archive(io.BytesIO(zipped(entries))), "wood")
            content = write_archive(room, load_game())
        return zipfile.ZipFile(io.BytesIO(content)).read("room.yaml").decode()

    old = added(format_1())
    assert "respawn-area_<id:objects:redcap_copy>_down" in old
    assert old.count("from_room_id: wood") == 2
    # The demo has moved on since, so the present format is of the room that format 1 gave.
    delete(Room.objects.get(name="whisper-wood"))
    add(format_1())
    assert added(download("whisper-wood")) == added(format_1())


@pytest.mark.parametrize("name", ["lantern-bay", "whisper-wood"])
def test_a_room_comes_back_whole_beside_its_original(download, add, name):
    response = add(download(name))
    original, copy = Room.objects.get(name=name), Room.objects.get(name=f"{name}-copy")
    assert list(map(type, with_parts(copy))) == list(map(type, with_parts(original)))
    assert f"{name} is now {name}-copy" in said(response)
    assert (copy.scene_images, errors_of(copy)) == (original.scene_images, [])


def test_a_rooms_music_comes_along_and_plays_in_the_new_room(download, add):
    entries, waltz = download("lantern-bay"), content_of("audio/harbour-waltz.wav")
    with action("Replace the music", author="test"):
        save_file("audio/harbour-waltz.wav", waltz + b"\0\0")
    add(entries, name="port")
    music = Room.objects.get(name="port").sounds.get()
    assert (music.audio_key, music.files_name) == ("port", "harbour-waltz-2.wav")
    assert content_of("audio/harbour-waltz-2.wav") == waltz


def test_in_another_game_look_ups_are_matched_by_key_and_the_rest_is_named(download, add):
    entries, hp = download("gloomcap-hollow"), named("gloomcap").objectstats.get(stat__key="hp")
    pull(read_game(shared("sample/dump.sql"), assets=shared("sample/assets")))
    QuerySet(Stat).filter(key="hp").update(id=900, key="HP")
    message = said(add(entries))
    gloomcap = named("gloomcap")
    assert gloomcap.objectstats.get(stat_id=900).value == hp.value
    assert gloomcap.animations.earliest("pk").animationKey == f"respawn-area_{gloomcap.pk}_down"
    assert "Left out 2 change points, because this game lacks: room whisper-wood." in message
    assert "item spores" in message
    assert gloomcap.room.name == "gloomcap-hollow"
    assert errors_of(gloomcap.room) == []


def test_an_object_of_a_class_that_the_game_lacks_is_left_out_with_its_parts(download, add):
    entries = altered(download("gloomcap-hollow"), *OBJECT, "class_type", value=77)
    parts = len(with_parts(named("gloomcap")))
    assert "Left out 1 object, because this game lacks: class type 77." in said(add(entries))
    assert len(with_parts(named("gloomcap"))) == parts
    copy = Room.objects.get(name="gloomcap-hollow-copy")
    assert copy.game_objects.count() == named("gloomcap").room.game_objects.count() - 1
    assert not Asset.objects.filter(object__room=None)


def test_a_missing_item_takes_only_its_own_rows(download, add):
    entries = download("lantern-bay")
    overwrite({(Item.table, Item.objects.get(key="pickaxe").pk): None})
    assert "lacks: item pickaxe" in said(add(entries))
    assert named("peddler_copy").stock.count() == named("peddler").stock.count() - 1


def test_the_games_own_files_are_never_replaced(download, add):
    entries = download("gloomcap-hollow")
    with action("Repaint", author="test"):
        for path in ("maps/gloomcap-hollow.png", "custom/sprites/gloomcap.png"):
            save_file(path, repainted("gloomcap-hollow.png"))
    add(entries, name="den")
    room = Room.objects.get(name="den")
    assert content_of("custom/sprites/gloomcap.png") == content_of("maps/gloomcap-hollow.png")
    assert named("gloomcap_copy").assets.get().asset_file == "gloomcap-2.png"
    assert content_of(f"maps/{room.scene_images}") == entries["assets/maps/gloomcap-hollow.png"]
    assert errors_of(room) == []


def test_a_deleted_room_comes_back_under_its_name_with_its_errors_reported(download, add):
    edit(named("innkeeper"), private_params='{"collisionType":3}')
    entries = download("crooked-lantern")
    del entries["assets/custom/sprites/innkeeper.png"]
    delete(named("innkeeper").room)
    message = said(add(entries))
    assert named("innkeeper").room.name == "crooked-lantern"
    assert "collisionType" in message
    assert "does not have these files: innkeeper.png" in message


def test_a_zip_packed_again_inside_a_folder_reads_the_same(download, add):
    entries = download("crooked-lantern")
    entries["room.yaml"] = b"\xef\xbb\xbf" + entries["room.yaml"]
    packed = {f"Inn\\{path.upper()}": content for path, content in entries.items()}
    add(packed | {"__MACOSX/Inn/._room.yaml": b"\0"})
    assert errors_of(Room.objects.get(name="crooked-lantern-copy")) == []


def test_names_in_an_archive_cannot_leave_their_folders(download, add):
    entries = download("crooked-lantern")
    text = entries["room.yaml"].replace(b": crooked-lantern\n", b": ../up\n")
    entries["room.yaml"] = text.replace(b": innkeeper.png", b": ../../evil.png")
    add(entries | {"assets/custom/sprites/../../evil.png": png()})
    assert content_of("custom/sprites/evil.png") == png()
    assert Room.objects.get(name="up").map_filename == "up.json"


def test_rows_cannot_attach_themselves_to_the_games_own(download, add):
    entries = download("crooked-lantern")
    manifest = YAML.loads(entries["room.yaml"])
    [asset] = next(filter(None, (o.get("objects_assets") for o in manifest["rooms"][0]["objects"])))
    exit_ = {"room_id": "whisper-wood", "tile_index": 3, "next_room_id": "crooked-lantern"}
    entries = altered(entries, "objects_assets", value=[asset | {"object_id": "door_1"}])
    entries = altered(entries, "rooms_change_points", value=[exit_])
    wood = Room.objects.get(name="whisper-wood")
    before = with_parts(wood), with_parts(named("door_1"))
    assert add(entries).status_code == 302
    assert (with_parts(wood), with_parts(named("door_1"))) == before


SPOILT = {
    "is not a zip": lambda e: b"room",
    "is damaged": lambda e: zipped(e, zipfile.ZIP_STORED).replace(b"innkeeper", b"innkeepes", 1),
    "Deflate": lambda e: zipped(e, zipfile.ZIP_BZIP2),
    "has no room.yaml": lambda e: {"a.txt": "a"},
    "more than 1,000 files": lambda e: e | dict.fromkeys(map(str, range(1000)), ""),
    "limit of 128 MB": lambda e: e | {"zeros": bytes(layout.MAX_EXPANDED_BYTES)},
    "room.yaml:2: This is not YAML": lambda e: e | {"room.yaml": "a: b\n- c"},
    "The format is 3": lambda e: altered(e, "format", value=3),
    "no part of a room, ads_types": lambda e: altered(e, "ads_types", value=[{"key": "a"}]),
    "exactly one room": lambda e: altered(e, "rooms", value=[]),
    "more than 10,000 rows": lambda e: (
        e | {"room.yaml": e["room.yaml"] + b"ads_types:\n" + b"- key: a\n" * 10_000}
    ),
    "has no more here": lambda e: altered(e, *OBJECT, "more", value=1),
    "tile_index: Ensure this value": lambda e: altered(e, *OBJECT, "tile_index", value=-1),
    "not valid JSON": lambda e: format_1() | {"room.json": "{"},
    "columns are not": lambda e: altered(format_1(), "tables", "objects", 0, "more", value=1),
    "objects.title": lambda e: altered(format_1(), "tables", "objects", 0, "title", value="\0"),
    "with one id": lambda e: altered(format_1(), "tables", "objects", 0, "id", value=15),
    "the room's map": lambda e: {"room.yaml": e["room.yaml"]},
    "innkeeper.png is damaged": lambda e: e | {"assets/custom/sprites/innkeeper.png": "text"},
}


@pytest.mark.parametrize("reason", SPOILT)
def test_a_bad_archive_is_refused_and_changes_nothing(download, add, reason):
    spoilt, before = SPOILT[reason](download("crooked-lantern")), everything()
    assert reason in complaints(add(spoilt))
    assert everything() == before


def cells_of(node, path=()):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node[:1]):
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from cells_of(value, (*path, key))


@pytest.mark.parametrize("number", [1, 2])
def test_no_value_in_any_column_breaks_the_reader(download, number):
    entries = format_1() if number == 1 else download("gloomcap-hollow")
    cells = list(cells_of(YAML.loads(entries.get("room.json") or entries["room.yaml"])))
    values = [None, True, 0, 2**70, 1.5, "", "\ud800", "x" * 300, "../x", [], {}, [[1]]]
    values += ["<id:objects:nobody>", "<id:rooms:{}>", {"missing": 1}]

    @settings(max_examples=100)
    @given(st.sampled_from(cells), st.sampled_from(values))
    def check(cell, value):
        archive = io.BytesIO(zipped(altered(entries, *cell, value=value)))
        try:
            with dry_run():
                room, _ = add_room(Archive(archive))
                assert room.pk > 4
        except UserError:
            pass

    check()


def test_a_room_with_no_map_cannot_be_downloaded(demo_game, admin_client):
    edit(Room.objects.get(pk=1), map_filename="gone.json")
    response = admin_client.get(reverse("library:download_room", args=[1]))
    assert "There is no file maps/gone.json" in response.text
