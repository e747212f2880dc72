"""A room's `customData`, which every player can read, and the world options in it."""

from reldens_admin.engine.versions import V39_9
from reldens_admin.engine.vocabulary import ranges
from reldens_admin.engine.vocabulary.param import Kind, Param
from reldens_admin.engine.vocabulary.ranges import Range

_MASKS = {"1": 127, "2": 15, "4": 127, "8": 63, "16": 13, "32": 15, "64": 5}

# In the order of scene data.
# fmt: off
WORLD_OPTIONS = (
    Param("applyGravity", Kind.BOOL, "Gravity", False, "Makes a side-view room in which bodies fall."),
    Param("gravity", Kind.LIST, "Pull of gravity", [0, 0], "Two numbers: rightward, then downward.", length=2, item=Param("", Kind.NUMBER, "Pull", range=ranges.SHIFT)),
    Param("globalStiffness", Kind.NUMBER, "Contact stiffness", 1_000_000_000, "How hard touching bodies push each other apart.", range=Range(1, 10**20)),
    Param("globalRelaxation", Kind.NUMBER, "Contact relaxation", 10, "How many steps a contact takes to settle.", range=Range(0, 1000)),
    Param("useFixedWorldStep", Kind.BOOL, "Fixed physics step", True, "Advances by the step length, not by the clock.", "yes; no with gravity"),
    Param("timeStep", Kind.NUMBER, "Step length (s)", 0.04, "The time that one physics step covers.", "0.04; 0.012 with gravity", range=Range(0.001, 1)),
    Param("maxSubSteps", Kind.NUMBER, "Catch-up steps", 1, "The most steps run at once when the server is late.", "1; 2 with gravity", range=ranges.COUNT),
    Param("movementSpeed", Kind.NUMBER, "Walking speed (px/s)", 180, "How fast players move.", "180; 160 with gravity", range=ranges.SPEED),
    Param("allowPassWallsFromBelow", Kind.BOOL, "Jump through platforms", False, "Lets players pass a wall on the way up."),
    Param("jumpSpeed", Kind.NUMBER, "Jump speed (px/s)", 540, "How fast a jump rises.", range=ranges.SPEED),
    Param("jumpTimeMs", Kind.NUMBER, "Jump time (ms)", 180, "How long a jump rises.", range=ranges.MILLISECONDS),
    Param("tryClosestPath", Kind.BOOL, "Walk as close as possible", help="Heads for a near tile when the clicked one is out of reach.", default_note="no"),
    Param("onlyWalkable", Kind.BOOL, "Only walk to free tiles", help="Ignores a click on a tile that cannot be walked.", default_note="no"),
    Param("wallsMassValue", Kind.NUMBER, "Mass of walls", 1, "The mass of each wall body.", range=ranges.MASS),
    Param("playerMassValue", Kind.NUMBER, "Mass of players", 1, "Heavier players push objects further.", range=ranges.MASS),
    Param("bulletsStopOnPlayer", Kind.BOOL, "Bullets halt players", True, "A player stops moving when hit."),
    Param("bulletsStopOnObject", Kind.BOOL, "Bullets halt objects", False, "An object stops moving when hit."),
    Param("disableObjectsCollisionsOnChase", Kind.BOOL, "Chasers pass through", False, "An enemy collides with nothing while it chases."),
    Param("disableObjectsCollisionsOnReturn", Kind.BOOL, "Returners pass through", True, "An enemy collides with nothing on its way home."),
    Param("collisionsGroupsByType", Kind.TABLE, "Collision groups", _MASKS, "What each group collides with. Replaces the default whole.", "the engine's table", item=Param("", Kind.NUMBER, "Group", range=Range(-(2**31), 2**32 - 1, whole=True))),
    Param("groupWallsVertically", Kind.BOOL, "Join walls in columns", False, "Makes one body of wall tiles above each other."),
    Param("groupWallsHorizontally", Kind.BOOL, "Join walls in rows", False, "Makes one body of wall tiles side by side."),
)

CUSTOM_DATA = (
    Param("enabled", Kind.BOOL, "Open", True, "A closed room is not served.", since=V39_9),
    Param("allowGuest", Kind.BOOL, "Guests may enter", False),
    Param("joinInRandomPlace", Kind.BOOL, "Scatter players as they join", False, "Each gets a random free tile, except those at the default return point."),
    Param("joinInRandomPlaceAlways", Kind.BOOL, "Also scatter players at the default return point", False, "Needs joinInRandomPlace. It does not apply to guests."),
    Param("joinInRandomPlaceGuestAlways", Kind.BOOL, "Also scatter guests at the default return point", False, "Needs joinInRandomPlace."),
    Param("pvpEnabled", Kind.BOOL, "Players may fight each other", True),
    Param("allActionsDisabled", Kind.BOOL, "No actions at all", False),
    Param("usePathFinder", Kind.BOOL, "Path finding", True, since=V39_9),
    Param("patchRate", Kind.NUMBER, "State is sent every (ms)", can_be_off=True, range=ranges.MILLISECONDS),
    Param("disallowedActions", Kind.LIST, "Forbidden actions", item=Param("", Kind.TEXT, "Action key")),
    Param("weather", Kind.RECORD, "Weather", since=V39_9, can_be_off=True, fields=(
        Param("clouds", Kind.RECORD, "Clouds", can_be_off=True, fields=(
            Param("alpha", Kind.NUMBER, "Opacity", range=Range(0, 1)),
            Param("quantity", Kind.NUMBER, "How many", range=Range(0, 10_000, whole=True)),
        )),
        Param("rain", Kind.ANY, "Rain"),
    )),
    *WORLD_OPTIONS,
)
# fmt: on
