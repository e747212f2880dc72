"""An environment's own rooms and settings, as far as a login depends on them."""

from collections.abc import Collection
from dataclasses import replace

from players.logins import login_for
from reldens_admin.engine.combat.enemies import LIFE_STAT
from reldens_admin.engine.config import INITIAL_STATE, ConfigRow
from reldens_admin.engine.game import Game
from reldens_admin.engine.login import ADMIN_ROLE, GUESTS, NEW_USERS, SELECTION, Login
from reldens_admin.engine.plugin import Plugin
from reldens_admin.engine.rows import ReturnPoint, Room
from reldens_admin.sync.queries import GameDatabase

_SETTINGS = (
    ADMIN_ROLE,
    GUESTS,
    NEW_USERS,
    LIFE_STAT,
    SELECTION,
    INITIAL_STATE,
    "client/map/tileData",
)


def read_settings(database: GameDatabase, workspace: Game, *, has_plugin: bool) -> Login:
    """A Login without rooms, which can judge an account. Maps and version are the workspace's."""
    places = [setting.split("/", 1) for setting in _SETTINGS]
    rows = database.all(
        ConfigRow,
        "SELECT id, scope, path, value, type FROM config WHERE "
        + " OR ".join(["scope = %s AND path LIKE CONCAT(%s, '%%')"] * len(places)),
        *(part for place in places for part in place),
    )
    plugin = Plugin.SERVER if has_plugin else Plugin.ABSENT
    return Login(Game(workspace.version, rows, {}, workspace.files, plugin=plugin))


def read_rooms(database: GameDatabase) -> dict[int | None, Room]:
    """Without their exits and return points."""
    rooms = database.all(
        Room,
        "SELECT id, name, title, map_filename, '', NULL, NULL, customData FROM rooms ORDER BY id",
    )
    return {room.id: room for room in rooms}


def look_into(
    database: GameDatabase, login: Login, workspace: Game, rooms: Collection[Room]
) -> Login:
    """Give these rooms their return points. Returns a Login that knows which never open.

    That takes a room's objects and files, so the workspace's room of the same name tells.
    """
    by_id = {room.id: room for room in rooms}
    for point in database.all(
        ReturnPoint,
        "SELECT id, room_id, direction, x, y, is_default, from_room_id FROM rooms_return_points "
        "WHERE room_id IN %s ORDER BY id",
        list(by_id) or [None],
    ):
        by_id[point.room_id or 0].return_points.append(point)
    ours = {room.name: room.id for room in workspace.rooms.values()}
    namesakes = {room.id: ours[room.name] for room in rooms if room.name in ours}
    broken = login_for(workspace, namesakes.values()).never_open
    return replace(login, never_open={pk for pk in namesakes if namesakes[pk] in broken})
