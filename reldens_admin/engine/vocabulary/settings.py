"""The config paths that decide how a game plays. The engine knows more, mostly for its UI."""

from reldens_admin.engine.config import (
    COMPACT,
    DISPOSE_TIMEOUT,
    INITIAL_STATE,
    PLAYER_BODY,
    SEND_ALL,
    WORLD,
    ValueType,
)
from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.param import Kind, Param
from reldens_admin.engine.vocabulary.private import FACING
from reldens_admin.engine.vocabulary.room import WORLD_OPTIONS

_BY_KIND = {Kind.BOOL: ValueType.BOOLEAN, Kind.NUMBER: ValueType.FLOAT}
#: The settings that makers add themselves, so that no installed row says what their type is.
KNOWN_TYPES = dict.fromkeys((SEND_ALL, COMPACT), ValueType.BOOLEAN) | {
    f"{WORLD}/{param.key}": _BY_KIND.get(param.kind, ValueType.JSON) for param in WORLD_OPTIONS
}

_BY_FOLDER = {
    "client/general/animations": "frameRate",
    "client/general/controls": "action_button_hold allowSimultaneousKeys",
    "client/general/engine": "clientInterpolation experimentalClientPrediction interpolationSpeed",
    "client/general/users": "allowGuest allowGuestUserName allowRegistration",
    "client/players/multiplePlayers": "enabled showAvatar",
    "client/players/physicalBody": "height width",
    "client/players/tapMovement": "enabled",
    "client/rooms/selection": "allowOnLogin allowOnRegistration loginAvailableRooms loginLastLocation loginLastLocationLabel registrationAvailableRooms",
    "client/world/debug": "enabled",
    "server/actions/pvp": "battleTimeOff enabled timerType",
    "server/admin": "roleId",
    "server/chat/messages": "broadcast_join broadcast_leave global_allowed_roles global_enabled",
    "server/enemies": "updateInitialPosition",
    "server/enemies/default": "affectedProperty skillKey skillTarget",
    "server/objects/actions": "closeInteractionOnOutOfReach interactionsDistance",
    "server/objects/drops": "autoPickUpOnHit disappearTime interactionsDistance",
    "server/players": "disconnectUsersOnServerChange",
    "server/players/actions": "initialClassPathId interactionDistance",
    "server/players/death/teleportToTown": "enabled roomId",
    "server/players/drop": "percent quantity",
    "server/players/gameOver": "timeOut",
    "server/players/guestUser": "allowOnRooms roleId",
    "server/players/guestsUser": "emailDomain",
    "server/players/initialState": "dir room_id x y",
    "server/players/initialUser": "roleId status",
    "server/players/physicsBody": "playerSpeedPropertyPath speed usePlayerSpeedConfig usePlayerSpeedProperty",
    "server/rooms": "disposeTimeout validateRoomOnServer validateRoomsOriginRequest",
    "server/rooms/maps": "overrideSceneImagesWithMapFile",
    "server/rooms/validation": "enabled valid",
}
SETTING_PATHS = frozenset(KNOWN_TYPES).union(
    f"{folder}/{name}" for folder, names in _BY_FOLDER.items() for name in names.split()
)


#: Reldens installs these, and reads none of them.
UNREAD_PATHS = frozenset(
    {
        "server/rewards/actions/disappearTime",
        "server/rewards/actions/interactionsDistance",
        "server/rewards/loginReward/enabled",
        "server/rewards/playedTimeReward/enabled",
        "server/rewards/playedTimeReward/time",
    }
)

_RANGES = {
    "client/general/animations/frameRate": ranges.FRAME_RATE,
    "client/general/engine/interpolationSpeed": ranges.SPEED,
    f"{PLAYER_BODY}/height": ranges.SIDE,
    f"{PLAYER_BODY}/width": ranges.SIDE,
    "server/actions/pvp/battleTimeOff": ranges.MILLISECONDS,
    "server/objects/actions/interactionsDistance": ranges.DISTANCE,
    "server/objects/drops/disappearTime": ranges.MILLISECONDS,
    "server/objects/drops/interactionsDistance": ranges.DISTANCE,
    "server/players/actions/interactionDistance": ranges.DISTANCE,
    "server/players/drop/percent": ranges.PERCENT,
    "server/players/drop/quantity": ranges.AMOUNT,
    "server/players/gameOver/timeOut": ranges.MILLISECONDS,
    "server/players/physicsBody/speed": ranges.SPEED,
    DISPOSE_TIMEOUT: ranges.MILLISECONDS,
}

#: The settings whose values have limits.
SETTING_PARAMS = {
    **{f"{WORLD}/{param.key}": param for param in WORLD_OPTIONS},
    **{path: Param(path, Kind.NUMBER, path, range=limits) for path, limits in _RANGES.items()},
    f"{INITIAL_STATE}/dir": FACING,
}
