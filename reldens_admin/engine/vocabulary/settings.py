"""The config paths that decide how a game plays. The engine knows more, mostly for its UI."""

from reldens_admin.engine.config import SEND_ALL, WORLD, ValueType
from reldens_admin.engine.vocabulary.param import Kind
from reldens_admin.engine.vocabulary.room import WORLD_OPTIONS

_BY_KIND = {Kind.BOOL: ValueType.BOOLEAN, Kind.NUMBER: ValueType.FLOAT}
#: The settings that makers add themselves, so that no installed row says what their type is.
KNOWN_TYPES = {SEND_ALL: ValueType.BOOLEAN} | {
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
    "server/players/drop": "percent quantity",
    "server/players/gameOver": "timeOut",
    "server/players/guestUser": "allowOnRooms roleId",
    "server/players/guestsUser": "emailDomain",
    "server/players/initialState": "dir room_id x y",
    "server/players/initialUser": "roleId status",
    "server/players/physicsBody": "playerSpeedPropertyPath speed usePlayerSpeedConfig usePlayerSpeedProperty",
    "server/rewards/actions": "disappearTime interactionsDistance",
    "server/rewards/loginReward": "enabled",
    "server/rewards/playedTimeReward": "enabled time",
    "server/rooms": "disposeTimeout validateRoomOnServer validateRoomsOriginRequest",
    "server/rooms/maps": "overrideSceneImagesWithMapFile",
    "server/rooms/validation": "enabled valid",
}
SETTING_PATHS = frozenset(KNOWN_TYPES).union(
    f"{folder}/{name}" for folder, names in _BY_FOLDER.items() for name in names.split()
)
