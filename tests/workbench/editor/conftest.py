import json

import pytest

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.pull import pull
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import action
from rooms.models import Room
from tests.support.demo import _built
from tests.support.editor import GLADE, Editor


def _add_glade():
    with action("Add the glade", author="test"):
        storage.save_file("maps/glade.json", json.dumps(GLADE).encode())
        return Room.objects.create(
            name="glade",
            title="Glade",
            map_filename="glade.json",
            scene_images="lantern-bay.png",
            customData='{"allowGuest":true}',
        )


@pytest.fixture
def glade(demo_game):
    """An empty room in the demo game."""
    return _add_glade()


@pytest.fixture
def editor(admin_client, glade):
    return Editor(admin_client, glade)


@pytest.fixture
def editor_on(db, admin_client):
    def make(version):
        pull(_built(), version=VERSIONS[version])
        return Editor(admin_client, _add_glade())

    return make


@pytest.fixture
def town(admin_client, demo_game):
    return Editor(admin_client, Room.objects.get(name="lantern-bay"))
