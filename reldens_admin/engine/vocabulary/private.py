"""`private_params`, which stay on the server."""

from dataclasses import replace

from reldens_admin.engine.animation_keys import DIRECTIONS
from reldens_admin.engine.versions import V39_9, V39_9_EARLY, ClassType
from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.client import DIALOG, NPC_KINDS
from reldens_admin.engine.vocabulary.param import Kind, Param, read_by

#: Every key is copied onto the server's object, and these overwrite parts that it needs.
RESERVED_KEYS = frozenset(
    {"id", "key", "title", "type", "config", "events", "clientParams", "objectIndex"}
    | {"multiple", "isAnimation", "hasAnimation", "stats"}
)
COLLISION_GROUPS = {
    1: "Players",
    2: "Objects",
    4: "Walls",
    8: "Players' bullets",
    16: "Objects' bullets",
    32: "Other bullets",
    64: "Drops",
}
_COLLISION_TYPES = {
    1: "Players can push it",
    2: "Blocks players and never moves",
    4: "Blocks players and moves by itself",
}
_CHILD_TYPES = {int(kind): kind.name.lower() for kind in ClassType if kind != ClassType.MULTIPLE}
_ON_FOR_ENEMIES = "no; yes for enemies"

# fmt: off
FACING = Param("dir", Kind.TEXT, "Facing", choices={name: name.title() for name in DIRECTIONS})

RANDOM_MOVEMENT = Param("randomMovement", Kind.RECORD, "Wandering", since=V39_9, can_be_off=True, fields=(
    Param("maxTiles", Kind.NUMBER, "Range (tiles)", 3, "Fill in any of these to make it wander.", range=ranges.COUNT),
    Param("minDelay", Kind.NUMBER, "Shortest pause (ms)", 3000, range=ranges.MILLISECONDS),
    Param("maxDelay", Kind.NUMBER, "Longest pause (ms)", 8000, range=ranges.MILLISECONDS),
    Param("targetAttempts", Kind.NUMBER, "Tiles tried for each move", 10, range=ranges.COUNT),
))

PRIVATE_PARAMS = (
    *read_by(
        [ClassType.MULTIPLE],
        Param("shouldRespawn", Kind.BOOL, "Spawns children", help="Any value spawns, even no."),
        Param("childObjectType", Kind.NUMBER, "Class of the children", choices=_CHILD_TYPES),
        Param("childObjectClassKey", Kind.TEXT, "Plugin class of the children", since=V39_9_EARLY),
    ),
    Param("collisionType", Kind.NUMBER, "Body", 1, choices=_COLLISION_TYPES),
    Param("collisionResponse", Kind.BOOL, "Solid", True, "No lets players walk through, as a door must."),
    Param("hasState", Kind.BOOL, "Position is sent to players", False, "Needed by anything that moves or respawns.", _ON_FOR_ENEMIES),
    Param("collisionGroup", Kind.NUMBER, "Collision group", 2, choices=COLLISION_GROUPS),
    Param("bodyMass", Kind.NUMBER, "Mass", 1, range=ranges.MASS),
    Param("xFix", Kind.NUMBER, "Shift right (px)", 0, range=ranges.SHIFT),
    Param("yFix", Kind.NUMBER, "Shift down (px)", 0, range=ranges.SHIFT),
    Param("interactionArea", Kind.NUMBER, "Reach (px)", default_note="from the config", can_be_off=True, range=ranges.DISTANCE),
    *read_by(
        set(ClassType) - {ClassType.BASE, ClassType.MULTIPLE},
        Param("runOnHit", Kind.BOOL, "Runs when touched", False, default_note=_ON_FOR_ENEMIES),
        Param("runOnAction", Kind.BOOL, "Runs on the action key", False),
        Param("roomVisible", Kind.BOOL, "The whole room sees it run", False, default_note=_ON_FOR_ENEMIES),
        Param("playerVisible", Kind.BOOL, "The player sees it run", False),
    ),
    *read_by(
        NPC_KINDS,
        Param("sendInvalidOptionMessage", Kind.BOOL, "Answers an unknown option", False),
        Param("invalidOptionMessage", Kind.TEXT, "Answer to an unknown option", default_note="a stock message"),
        Param("closeInteractionOnOutOfReach", Kind.BOOL, "Dialog closes out of reach", True, default_note="from the config, else yes"),
    ),
    # A trader reads its dialog from the client params last.
    *read_by(NPC_KINDS - {ClassType.TRADER}, *(replace(p, label=f"{p.label}, privately", help="Sent only when the dialog opens, in place of the public one.") for p in DIALOG)),
    *read_by(
        [ClassType.ENEMY],
        Param("isAggressive", Kind.BOOL, "Attacks on sight", False),
        Param("interactionRadio", Kind.NUMBER, "Sight (px)", 0, "0 covers the whole layer.", range=ranges.DISTANCE),
        Param("startBattleOnHit", Kind.BOOL, "Fights when touched", True),
        Param("updateInitialPosition", Kind.BOOL, "Respawns resend the scene", True, default_note="from the config, else yes"),
        Param("respawnStateTime", Kind.NUMBER, "Pause after respawning (ms)", 1000, range=ranges.MILLISECONDS),
        Param("battleTimeOff", Kind.NUMBER, "A quiet battle ends after (ms)", since=V39_9, range=ranges.MILLISECONDS),
        Param("chaseMultiple", Kind.BOOL, "Chases several players", since=V39_9),
        Param("chaseTimeOut", Kind.NUMBER, "Gives up a chase after (ms)", since=V39_9, range=ranges.MILLISECONDS),
        Param("autoRecovery", Kind.TABLE, "Recovers over time", help="Points by the stat's key, such as hp.", since=V39_9, can_be_off=True, item=Param("", Kind.NUMBER, "Stat", range=ranges.AMOUNT)),
        Param("killScore", Kind.NUMBER, "Score for a kill", since=V39_9, range=ranges.AMOUNT),
    ),
    *read_by(
        [ClassType.TIMING],
        Param("cancelOnMove", Kind.BOOL, "Moving cancels it"),
        Param("cancelOnOutOfRange", Kind.BOOL, "Leaving its reach cancels it"),
        Param("cancelOnHit", Kind.BOOL, "Being hit cancels it"),
        Param("rewards", Kind.LIST, "Rewards", item=Param("", Kind.RECORD, "Reward", fields=(
            Param("key", Kind.TEXT, "Item key"),
            Param("rate", Kind.NUMBER, "Chance (0 to 100)", range=ranges.PERCENT),
        ))),
    ),
    *read_by(
        [ClassType.TELEPORT],
        Param("destinations", Kind.TABLE, "Destinations", item=Param("", Kind.RECORD, "Option", fields=(
            Param("room", Kind.TEXT, "Room name"),
            Param("x", Kind.NUMBER, "Across (px)", range=ranges.DISTANCE),
            Param("y", Kind.NUMBER, "Down (px)", range=ranges.DISTANCE),
            FACING,
        ))),
        Param("invalidDestinationMessage", Kind.TEXT, "Answer to an unknown destination"),
    ),
    RANDOM_MOVEMENT,
)
# fmt: on
