import pytest
from django.contrib.auth.models import Group
from django.urls import reverse

from config.editing import set_value
from reldens_admin.panel.links import list_url, row_url
from reldens_admin.workspace.models import GameFile
from rooms.models import Room
from tests.support.games import edit
from tests.support.history import everything
from tests.support.pages import submit
from tests.support.queries import queries_for
from tests.support.uploads import answer, complaints, content_of, png, said, upload

pytestmark = pytest.mark.usefixtures("demo_game")


@pytest.fixture
def send(admin_client):
    def post(**images):
        files = [upload(name.replace("_", "."), content) for name, content in images.items()]
        return admin_client.post(reverse("library:upload_sprite"), {"images": files})

    return post


def listed(client, **query):
    files = client.get(reverse("library:files"), query).context["files"]
    return {file.name: rooms for file, rooms, _ in files}


def url_of(view, path):
    return reverse(view, args=[GameFile.objects.get(path=path).pk])


def test_files_are_listed_by_kind_name_and_use(send, admin_client):
    send(doormat_png=png())
    assert listed(admin_client, q="DOOR") == {"door.png": 1, "doormat.png": 0}
    assert listed(admin_client, unused="on") == {"doormat.png": 0}
    assert listed(admin_client, kind="tilesets", q="wood") == {"whisper-wood.png": 1}
    assert listed(admin_client, kind="maps", q="wood") == {"whisper-wood.json": 1}


def test_more_files_cost_no_more_queries(send, admin_client):
    send(unused_png=png("green"))  # Only an unused file makes the page ask the other tables.
    before = queries_for(admin_client, reverse("library:files"))
    assert send(a_png=png(), b_png=png("blue")).status_code == 302
    assert queries_for(admin_client, reverse("library:files")) == before


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("custom/sprites/redcap.png", 'name="frameHeight" value="36"'),
        ("maps/whisper-wood.json", "respawn-area-rocks"),
        ("maps/whisper-wood.png", "816 × 238"),
    ],
)
def test_a_files_page_describes_it_and_links_its_rooms(admin_client, path, text):
    page = admin_client.get(url_of("library:file", path)).text
    assert text in page
    assert reverse("editor:room", args=[3]) in page


def test_an_uploaded_sprite_opens_on_its_page_under_a_safe_name(send):
    response = send(**{"my hero_png": png()})
    assert response.url == url_of("library:file", "custom/sprites/my-hero.png")


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a_svg", png(), "not named as an image"),
        ("a_png", b"<svg/>", "is not a PNG"),
        ("a_png", png()[:-60], "is damaged"),
        ("a_png", png(0, (8193, 8192), "1"), "more than 67,108,864 pixels"),
    ],
    ids=["suffix", "content", "cut short", "pixels"],
)
def test_one_bad_image_stops_the_upload(send, name, content, reason):
    before = everything()
    assert reason in complaints(send(good_png=png(), **{name: content}))
    assert everything() == before


def test_a_sprite_is_replaced_only_if_asked_even_in_another_letter_case(send, admin_client):
    door = GameFile.objects.get(path="custom/sprites/door.png")
    response = send(DOOR_png=png())
    assert content_of(door.path) != png()
    answer(admin_client, response, **{f"conflict-{door.pk}": "replace"})
    assert content_of(door.path) == png()


def test_uploading_the_same_sprite_again_changes_nothing(send):
    before = everything()
    assert send(door_png=content_of("custom/sprites/door.png")).status_code == 302
    assert everything() == before


def test_deleting_an_unused_file_asks_first(send, admin_client):
    before = everything()
    send(spare_png=png())
    url = url_of("library:delete_file", "custom/sprites/spare.png")
    page = admin_client.get(url_of("library:file", "custom/sprites/spare.png")).text
    assert f'href="{url}"' in page
    assert "Delete spare.png?" in admin_client.get(url).text
    assert everything() != before
    submit(admin_client, url)
    assert everything() == before


@pytest.mark.parametrize(
    "path", ["custom/sprites/door.png", "maps/lantern-bay.json", "maps/lantern-bay.png"]
)
def test_a_file_in_use_is_not_deleted(admin_client, path):
    edit(Room.objects.get(name="lantern-bay"), scene_images="")
    assert "lantern-bay uses it" in said(admin_client.post(url_of("library:delete_file", path)))
    assert GameFile.objects.filter(path=path).exists()


@pytest.mark.parametrize("value", ["hero", "Hero.png", '{"image":"custom/sprites/hero.png"}'])
def test_a_file_that_a_setting_names_is_not_deleted(send, admin_client, value):
    send(hero_png=png())
    set_value("client/players/look", value, author="test")
    path = "custom/sprites/hero.png"
    assert "client/players/look" in admin_client.get(url_of("library:file", path)).text
    assert "look uses it" in said(admin_client.post(url_of("library:delete_file", path)))


def test_a_setting_that_names_a_longer_name_does_not_hold_a_file(send, admin_client):
    send(hero_png=png())
    set_value("client/players/look", "super-hero.png", author="test")
    admin_client.post(url_of("library:delete_file", "custom/sprites/hero.png"))
    assert not GameFile.objects.filter(path="custom/sprites/hero.png").exists()


def test_a_viewer_can_look_but_change_nothing(client, django_user_model):
    reads = [reverse(f"library:{name}") for name in ("files", "sprites")]
    reads += [reverse(f"library:{name}", args=[1]) for name in ("file", "download_room")]
    writes = [reverse(f"library:{name}") for name in ("new_room", "add_archive", "upload_sprite")]
    on_a_row = ("replace_map", "duplicate_room", "duplicate_object", "delete_file")
    writes += [reverse(f"library:{name}", args=[1]) for name in on_a_row]
    assert {client.get(url).status_code for url in reads + writes} == {302}

    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    viewer.groups.add(Group.objects.get(name="viewer"))
    client.force_login(viewer)
    before = everything()
    reads[2] = url_of("library:file", "maps/lantern-bay.json")
    assert {client.get(url).status_code for url in reads} == {200}
    assert {client.post(url).status_code for url in writes} == {403}
    assert "Duplicate" not in client.get(row_url("rooms", 1)).text
    client.post(list_url("objects"), {"action": "duplicate_objects", "_selected_action": [1]})
    assert everything() == before
