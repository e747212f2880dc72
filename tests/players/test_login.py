import pytest

from reldens_admin.engine.config import ConfigRow, ValueType
from reldens_admin.engine.game import Game
from reldens_admin.engine.login import Account, Login, Obstacle, State
from reldens_admin.engine.rows import ReturnPoint
from reldens_admin.engine.versions import V39_8, V39_9
from tests.support.scenes import make_files, make_room, tiled

PLAYER, GUEST, BANNED = Account(1, "1"), Account(2, "1"), Account(1, "0")
FREE, WALL, OUTSIDE = (State(1, x, 16, "down") for x in (16, 300, 320))
GUESTS_BY_ROOM = {"server/players/guestUser/allowOnRooms": False}
CHOICE = {"client/rooms/selection/allowOnLogin": True}


def make_login(*rooms, config=None, version=V39_9, never_open=(), maps=True):
    rooms = rooms or [make_room()]
    types = {bool: ValueType.BOOLEAN, int: ValueType.FLOAT, str: ValueType.STRING}
    values = {"server/players/guestUser/roleId": 2} | (config or {})
    rows = [
        ConfigRow(pk, *path.split("/", 1), str(value).lower(), types[type(value)])
        for pk, (path, value) in enumerate(values.items())
    ]
    walled = {room.name: tiled({"collisions": [9]}) for room in rooms}
    files = make_files(walled) if maps else make_files({}, images=())
    return Login(Game(version, rows, {room.id: room for room in rooms}, files), never_open)


def with_point(room, x, y, is_default=None):
    room.return_points.append(ReturnPoint(x, room.id, "left", x, y, is_default, None))
    return room


@pytest.mark.parametrize(
    ("account", "state", "expected"),
    [
        (PLAYER, FREE, []),
        (Account(), FREE, []),
        (PLAYER, None, [Obstacle.NO_STATE]),
        (PLAYER, FREE._replace(room_id=None), [Obstacle.NO_ROOM]),
        (PLAYER, FREE._replace(room_id=99), [Obstacle.NO_ROOM]),
        (PLAYER, WALL, [Obstacle.IN_WALL]),
        (PLAYER, OUTSIDE, [Obstacle.OFF_MAP]),
        (BANNED, WALL, [Obstacle.BANNED, Obstacle.IN_WALL]),
    ],
)
def test_each_obstacle_is_named(account, state, expected):
    assert list(make_login().obstacles(account, state)) == expected


def test_the_scene_is_the_rooms_name_or_the_games_stand_in():
    login = make_login()
    assert [login.scene(FREE._replace(room_id=pk)) for pk in (1, 99)] == ["town", "Map"]


def test_bans_and_disabled_rooms_count_only_from_39_9():
    room = make_room(custom={"enabled": False})
    assert list(make_login(room).obstacles(BANNED, FREE)) == [Obstacle.BANNED, Obstacle.DISABLED]
    assert list(make_login(room, version=V39_8).obstacles(BANNED, FREE)) == []


def test_a_room_that_never_opens_refuses_the_join():
    assert list(make_login(never_open={1}).obstacles(PLAYER, FREE)) == [Obstacle.NEVER_OPENS]


@pytest.mark.parametrize(
    ("version", "config", "custom", "is_admitted"),
    [
        (V39_8, {}, None, False),
        (V39_8, {}, {"allowGuest": True}, True),
        (V39_8, {"server/players/guestUser/roleId": 0}, None, True),
        (V39_9, {}, None, True),
        (V39_9, GUESTS_BY_ROOM, None, False),
        (V39_9, GUESTS_BY_ROOM, {"allowGuest": 1}, True),
    ],
)
def test_guests_need_a_room_that_lets_them_in(version, config, custom, is_admitted):
    login = make_login(make_room(custom=custom), config=config, version=version)
    assert list(login.obstacles(GUEST, FREE)) == [Obstacle.CLOSED_TO_GUESTS] * (not is_admitted)
    assert list(login.obstacles(PLAYER, FREE)) == []


def test_a_position_is_not_judged_without_the_games_maps():
    assert list(make_login(maps=False).obstacles(PLAYER, OUTSIDE)) == []


@pytest.mark.parametrize(
    ("point_x", "always", "account", "is_stuck"),
    [
        (250, "", PLAYER, False),
        (251, "", PLAYER, True),
        (251, "joinInRandomPlaceAlways", PLAYER, False),
        (251, "joinInRandomPlaceAlways", GUEST, True),
        (251, "joinInRandomPlaceGuestAlways", GUEST, False),
    ],
)
def test_a_random_place_frees_all_but_those_near_the_return_point(
    point_x, always, account, is_stuck
):
    room = with_point(make_room(custom={"joinInRandomPlace": True, always: True}), point_x, 16)
    assert list(make_login(room).obstacles(account, WALL)) == [Obstacle.IN_WALL] * is_stuck


def test_only_listed_enabled_rooms_are_offered_and_to_guests_only_open_ones():
    rooms = [
        make_room("town", {"allowGuest": True}, id=1),
        make_room("cave", id=2),
        make_room("shut", {"enabled": False}, id=3),
    ]

    def offered(account, config):
        return list(map(str, make_login(*rooms, config=config).rooms_on_offer(account)))

    listed = {"client/rooms/selection/loginAvailableRooms": "cave,shut, town"}
    assert offered(PLAYER, {}) == []
    assert offered(PLAYER, CHOICE) == offered(GUEST, CHOICE) == ["town", "cave"]
    assert offered(PLAYER, CHOICE | listed) == ["cave"]
    assert offered(GUEST, CHOICE | GUESTS_BY_ROOM) == ["town"]


def test_choosing_a_room_gives_its_default_return_point_or_two_tiles_in():
    login = make_login(config={"client/map/tileData/width": 16})
    room = with_point(with_point(make_room(), 10, 20), 30, 40, is_default=1)
    assert login.state_on_choosing(room) == State(1, 30, 40, "left")
    assert login.state_on_choosing(make_room()) == State(1, 32, 64, "down")
