"""Maps that the server accepts but that do not look or work as drawn."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from reldens_admin.engine.game import Game, Scene
from reldens_admin.engine.maps import LAYER_WORDS, map_key
from reldens_admin.engine.problems import CONVERT_MAP, Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rules.wording import shown
from reldens_admin.engine.spelling import near_miss

#: Where it starts to fail depends on Node's stack: 350 by 350 opens, 400 by 400 does not.
SAFE_TILES = 125_000


def map_problem(
    scene: Scene, message: str, fix: str, key: str = "", repair: Repair | None = None
) -> RowProblem:
    return RowProblem(scene.room, "map_filename", message, fix, key, repair)


@rule("files-unknown", Severity.WARNING, Subject.GAME)
def files_unknown(game: Game) -> Iterator[RowProblem]:
    """The game was pulled without its assets, so the rules about maps and images are silent."""
    if game.rooms and not game.files.known:
        yield RowProblem(
            next(iter(game.rooms.values())),
            "map_filename",
            "The workspace has no maps, so no room's layers, tiles, respawn areas or images "
            "have been checked.",
            "Pull the game again with its assets folder.",
        )


@rule("map-too-large", Severity.WARNING, Subject.ROOM)
def map_too_large(scene: Scene) -> Iterator[RowProblem]:
    """The map has more than 125,000 tiles, which can overflow Node's stack."""
    if scene.map and scene.map.tile_count > SAFE_TILES:
        yield map_problem(
            scene,
            f"{scene.room} may never open: its map has {scene.map.tile_count:,} tiles, and the "
            f"server runs out of stack somewhere past {SAFE_TILES:,}.",
            "Split it into rooms of at most 350 × 350 tiles.",
        )


@rule("map-orientation", Severity.ERROR, Subject.ROOM)
def map_orientation(scene: Scene) -> Iterator[RowProblem]:
    """The map is not orthogonal."""
    if scene.map and scene.map.orientation != "orthogonal":
        yield map_problem(
            scene,
            f"The map of {scene.room} is {scene.map.orientation}, but the server lays it out as "
            "a square grid, so walls and objects will not be where players see them.",
            "In Tiled, set Map Properties > Orientation to Orthogonal.",
        )


@rule("map-name", Severity.ERROR, Subject.ROOM)
def map_name(scene: Scene) -> Iterator[RowProblem]:
    """On 39.8, the room's name differs from its map file's."""
    room, name = scene.room, map_key(scene.room.map_filename)
    if scene.version.loads_map_by_room_name and name != room.name and not scene.map_error:
        yield RowProblem(
            room,
            "name",
            f"Players see no map in {room}: the {scene.version.name} client looks for one with "
            f"the room's name, but the file is {room.map_filename}.",
            f"Name the room {name}, or choose Replace map, which stores it as {room.name}.json.",
        )


@rule("layer-duplicate", Severity.ERROR, Subject.ROOM)
def layer_duplicate(scene: Scene) -> Iterator[RowProblem]:
    """Two layers of the map have one name."""
    names = Counter(layer.name for layer in (scene.map.layers if scene.map else ()))
    for name, count in names.items():
        if count > 1:
            yield map_problem(
                scene,
                f"The map of {scene.room} has {count} layers named “{name}”, and the client "
                "can draw only the first.",
                "Give each layer a name of its own in Tiled, or convert the map.",
                name,
                CONVERT_MAP,
            )


def _meant_word(name: str) -> str | None:
    """The word with a meaning that a layer's name nearly has, in one or two of its parts."""
    parts = name.replace("_", "-").replace(" ", "-").split("-")
    guesses = [*parts, *map("-".join, pairwise(parts))]
    words = (g if g in LAYER_WORDS else near_miss(g, LAYER_WORDS) for g in guesses)
    return next((word for word in words if word and word not in name), None)


@rule("layer-misspelt", Severity.WARNING, Subject.ROOM)
def layer_misspelt(scene: Scene) -> Iterator[RowProblem]:
    """A layer's name is close to one with a meaning, such as `collision` or `Collisions`."""
    for name in sorted(scene.map.layer_names) if scene.map else ():
        if word := _meant_word(name):
            yield map_problem(
                scene,
                f"The engine does not take the layer “{name}” of {scene.room} for a {word} "
                "layer, because its name lacks that exact text.",
                f"In Tiled, put “{word}” in its name.",
                name,
            )


@rule("map-encoded", Severity.ERROR, Subject.ROOM)
def map_encoded(scene: Scene) -> Iterator[RowProblem]:
    """A layer is compressed, or has a role and is stored as base64."""
    for layer in scene.map.layers if scene.map else ():
        if layer.encoding and layer.has_role:
            effect = "the server takes its letters for tiles, so nearly all count as painted"
        elif layer.encoding not in ("", "base64"):
            effect = "the client skips it, so players do not see it"
        else:
            continue
        message = f"The layer “{layer.name}” of {scene.room} is stored as {layer.encoding}: "
        yield map_problem(scene, f"{message}{effect}.", "Convert the map.", repair=CONVERT_MAP)
        return


@rule("layer-offset", Severity.WARNING, Subject.ROOM)
def layer_offset(scene: Scene) -> Iterator[RowProblem]:
    """A layer has an offset, which the client draws and the server ignores. An error if the layer
    has a role.
    """
    for layer in scene.map.layers if scene.map else ():
        if any(layer.offset):
            x, y = map(shown, layer.offset)
            yield RowProblem(
                scene.room,
                "map_filename",
                f"Players see the layer “{layer.name}” of {scene.room} shifted by {x}, {y} px, "
                "but the server does not shift it.",
                "Convert the map, which moves the layer's tiles and removes the offset.",
                layer.name,
                CONVERT_MAP,
                Severity.ERROR if layer.has_role else None,
            )
