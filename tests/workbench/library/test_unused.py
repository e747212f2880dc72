"""A file is unused only if nothing in the whole game names or implies it."""

import pytest
from django.urls import reverse

from config.editing import delete_value
from features.models import RewardEvent
from objects.models import GameObject
from reldens_admin.workspace.models import GameFile, Workspace
from rooms.models import Room
from tests.support.games import edit
from tests.support.uploads import said

pytestmark = pytest.mark.usefixtures("sample_game")


@pytest.fixture
def unused(admin_client):
    def listed(*kinds):
        url = reverse("library:files")
        pages = (admin_client.get(url, {"unused": "on", "kind": kind}) for kind in kinds)
        return {file.path for page in pages for file, *_ in page.context["files"]}

    return listed


def test_of_the_samples_images_and_sounds_only_a_forgotten_shield_is_unused(unused):
    assert unused("sprites", "icons", "audio") == {
        "custom/items/wooden_shield.png",
        "custom/sprites/wooden-shield.png",
    }


def test_a_dialogs_option_uses_an_items_icon(unused):
    options = '{"options":{"1":{"label":"Shield","value":1,"icon":"wooden_shield"}}}'
    edit(GameObject.objects.get(object_class_key="npc_1"), client_params=options)
    assert unused("icons") == set()


def test_the_default_image_is_used_while_an_event_shows_it(unused):
    for event in RewardEvent.objects.all():
        assert "custom/rewards/default-reward.png" not in unused("icons")
        edit(event, event_data='{"showRewardImage":false}')
    assert "custom/rewards/default-reward.png" in unused("icons")


def test_a_tileset_that_only_its_map_names_is_used(unused):
    before = unused("tilesets")
    for room in Room.objects.all():
        edit(room, scene_images="")
    assert unused("tilesets") == before


def test_the_engines_own_sprite_for_players_is_used(unused):
    delete_value("client/players/animations/fallbackImage", author="test")
    assert "custom/sprites/player-base.png" not in unused("sprites")


def test_nothing_is_unused_while_a_table_waits_for_its_first_pull(unused, admin_client):
    workspace = Workspace.load()
    workspace.pulled_tables.remove("drops_animations")
    workspace.save()
    assert unused("sprites") == set()
    file = GameFile.objects.get(path="custom/sprites/wooden-shield.png")
    response = admin_client.post(reverse("library:delete_file", args=[file.pk]))
    assert "has not been pulled" in said(response)
