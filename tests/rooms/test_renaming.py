import pytest

from reldens_admin.panel.links import row_url
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import Workspace
from rooms.models import Room
from tests.support.history import everything
from tests.support.pages import field_errors, submit
from tests.support.uploads import content_of


@pytest.fixture
def rename(demo_game, admin_client):
    def post(name, version="39.8"):
        Workspace.objects.update(version_name=version)
        url = row_url("rooms", Room.objects.get(name="whisper-wood").pk)
        return submit(admin_client, url, name=name)

    return post


def test_on_39_8_the_map_is_copied_under_the_new_name(rename):
    assert rename("old-wood").status_code == 302
    assert Room.objects.get(name="old-wood").map_filename == "old-wood.json"
    assert content_of("maps/old-wood.json") == content_of("maps/whisper-wood.json")


def test_on_39_9_the_map_keeps_its_name(rename):
    rename("old-wood", "39.9")
    assert Room.objects.get(name="old-wood").map_filename == "whisper-wood.json"


@pytest.mark.parametrize("name", ["taken", "Taken", "../wood"])
def test_a_name_that_cannot_be_the_maps_is_refused(rename, name):
    with action("Test", author="test"):
        storage.save_file("maps/taken.json", b"{}")
    before = everything()
    assert "Players see no map" in field_errors(rename(name))["name"]
    assert everything() == before
