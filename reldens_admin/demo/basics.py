"""The demo game's settings, look-up tables and players."""

from config.models import Config, ConfigType
from config.values import to_text, type_of
from features.models import Locale, RewardEvent, Snippet
from objects.models import ObjectType
from players.models import GameUser, Player, PlayerState
from reldens_admin.demo.canvas import TILE_PX, centre
from reldens_admin.demo.rows import Rows
from reldens_admin.demo.skills import STATS
from reldens_admin.demo.world import START, World
from reldens_admin.engine import js
from reldens_admin.engine.config import INITIAL_STATE, WORLD, ValueType
from reldens_admin.engine.versions import ClassType
from skills.models import Operation

_OPERATIONS = (
    "Add",
    "Subtract",
    "Divide",
    "Multiply",
    "Add a percentage",
    "Subtract a percentage",
    "Set",
    "Call a method",
    "Set to a number",
)


def add_lookups(rows: Rows) -> None:
    for kind in ClassType:
        rows.add(ObjectType, key=kind.name.lower())
    for number, label in enumerate(_OPERATIONS, 1):
        rows.add(Operation, key=number, label=label)
    english = rows.add(Locale, locale="en_US", language_code="en", country_code="US")
    for key, label in STATS.items():
        rows.add(Snippet, locale=english, key=key, value=label)
    gift = {"action": "dailyLogin", "items": {"kelp_tea": 1}}
    rows.add(RewardEvent, label="Morning tea", event_data=gift)


def add_config(rows: Rows, world: World) -> None:
    groups: dict[str, js.JsonObject] = {
        "client/actions/skills": {"affectedProperty": "hp"},
        "client/general/users": {"allowGuest": True, "allowRegistration": True},
        "client/map/tileData": {"width": TILE_PX, "height": TILE_PX, "margin": 1, "spacing": 2},
        "client/objects/npc": {"invalidOptionMessage": "The gulls drowned that out."},
        "client/players/physicalBody": {"width": 24, "height": 24},
        "client/players/size": {"width": 32, "height": 48},
        "client/rooms/selection": {
            "allowOnLogin": False,
            "allowOnRegistration": False,
            "loginAvailableRooms": "*",
            "registrationAvailableRooms": "*",
        },
        "server/admin": {"roleId": 99},
        "server/enemies/default": {"affectedProperty": "stats/hp", "skillKey": "headbutt"},
        "server/enemies/initialStats": dict.fromkeys(STATS, 40),
        "server/objects/actions": {"interactionsDistance": 96},
        "server/players/actions": {"initialClassPathId": 1},
        "server/players/guestUser": {"allowOnRooms": True, "roleId": 2},
        INITIAL_STATE: {"room_id": world.town.room.pk, **centre(START), "dir": "down"},
        "server/players/initialUser": {"roleId": 1, "status": 1},
        WORLD: {
            "movementSpeed": 160,
            "timeStep": 0.04,
            "onlyWalkable": True,
            "groupWallsHorizontally": True,
        },
    }
    for kind in ValueType:
        rows.add(ConfigType, label=kind.name.lower())
    for group, values in groups.items():
        for key, value in values.items():
            scope, path = f"{group}/{key}".split("/", 1)
            kind = type_of(value)
            rows.add(Config, scope=scope, path=path, value=to_text(value, kind), type_id=kind.value)


def add_players(rows: Rows, world: World) -> None:
    town, inn, wood = world.town.room.pk, world.inn.room.pk, world.wood.room.pk
    # The last three are stuck: in a pond, off the map, and in a room that is gone.
    accounts = {
        ("lampkeeper", 99): [("Wickmaster", town, START)],
        ("pixelotter", 1): [("OtterKnight", wood, (21, 12)), ("OtterMule", inn, (10, 7))],
        ("turnip_mage", 1): [("Turnipus", world.hollow.room.pk, (20, 10))],
        ("guest-4821", 2): [("Wanderer4821", town, (27, 8))],
        ("soggyboots", 1): [("SoggyBoots", wood, (13, 19))],
        ("noclip_newt", 1): [("NoclipNewt", inn, (30, 4)), ("LostSock", 9, (5, 5))],
    }
    for (handle, role), characters in accounts.items():
        email = f"{handle}@example.com"
        user = rows.add(GameUser, username=handle, email=email, role_id=role, status="1")
        for name, room_id, cell in characters:
            player = rows.add(Player, user=user, name=name)
            rows.add(PlayerState, player=player, room_id=room_id, dir="down", **centre(cell))
