import json

import pytest

from config.models import Config
from players.models import GameUser, Player, PlayerState
from reldens_admin.workspace import storage
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.workspace import new_stamp
from rooms.models import ReturnPoint, Room
from tests.support.people import client_with
from tests.support.scenes import tiled

# Name: role, status, saved state. Tile 9, at 288 to 319 across, is a wall.
PLAYERS = {
    "Fine": (1, "1", (1, 16, 16)),
    "Walled": (1, "1", (1, 300, 16)),
    "Outside": (1, "1", (1, 900, 16)),
    "Lost": (1, "1", (99, 16, 16)),
    "Stateless": (1, "1", None),
    "Shut": (1, "1", (3, 16, 16)),
    "Mapless": (1, "1", (4, 16, 16)),
    "Visitor": (2, "1", (2, 16, 16)),
    "Outlaw": (1, "0", (1, 16, 16)),
}
ROOMS = {
    1: ("town", '{"allowGuest":true}'),
    2: ("cave", None),
    3: ("shut", '{"enabled":false}'),
    4: ("void", None),
}
CONFIG = {
    "server/players/guestUser/roleId": ("2", 2),
    "server/players/guestUser/allowOnRooms": ("0", 3),
    "client/rooms/selection/allowOnLogin": ("1", 3),
}


def _add_players(players):
    for name, (role, status, state) in players.items():
        pk = Player.objects.count() + 1
        email = f"secret{pk}@example.com"
        GameUser.objects.create(pk=pk, username=f"u{pk}", email=email, role_id=role, status=status)
        Player.objects.create(pk=pk, user_id=pk, name=name)
        if state:
            room_id, x, y = state
            PlayerState.objects.create(pk=pk, player_id=pk, room_id=room_id, x=x, y=y, dir="up")
    Workspace.objects.update(epoch=new_stamp())  # As a pull does.


@pytest.fixture
def add_players():
    return _add_players


@pytest.fixture
def players(db):
    """A 39.9 game with one player for each obstacle, by name."""
    with action("Test", author="test", guarded=False):
        for pk, (name, custom) in ROOMS.items():
            Room.objects.create(
                pk=pk, name=name, map_filename=f"{name}.json", scene_images="", customData=custom
            )
            if name != "void":
                content = json.dumps(tiled({"collisions": [9]}, tilesets=[])).encode()
                storage.save_file(f"maps/{name}.json", content)
        ReturnPoint.objects.create(room_id=1, x=48, y=80, direction="left", is_default=1)
        ReturnPoint.objects.create(room_id=1, x=112, y=48, direction="right", from_room_id=2)
        for name, (value, kind) in CONFIG.items():
            scope, path = name.split("/", 1)
            Config.objects.create(scope=scope, path=path, value=value, type_id=kind)
    _add_players(PLAYERS)
    return {player.name: player for player in Player.objects.all()}


@pytest.fixture
def reader(db):
    """Logged in as somebody who may see players and users, but not their addresses."""
    return client_with("view_player", "view_gameuser")
