"""Maps that the server accepts but that do not look or work as drawn."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from reldens_admin.engine.files import MAPS
from reldens_admin.engine.game import Game, Scene
from reldens_admin.engine.maps import Role, Tileset, map_key
from reldens_admin.engine.problems import Fault, Repair, Severity, Subject, rule
from reldens_admin.engine.spelling import near_miss
from reldens_admin.engine.tilesets import image_path

#: Where it starts to fail depends on Node's stack: 350 by 350 opens, 400 by 400 does not.
SAFE_TILES = 125_000
_LAYER_WORDS = frozenset([*map(str, Role), "over-player", "below-player"])


def _fault(scene: Scene, message: str, fix: str, key: str = "") -> Fault:
    return Fault(scene.room, "map_filename", message, fix, key)


def _tilesets(scene: Scene) -> tuple[Tileset, ...]:
    return scene.map.tilesets if scene.map else ()


def _images(scene: Scene, *, found: bool) -> list[str]:
    images = dict.fromkeys(tileset.image for tileset in _tilesets(scene) if tileset.image)
    paths = scene.files.by_path
    return [image for image in images if (image_path(image) in paths) is found]


@rule("files-unknown", Severity.WARNING, Subject.GAME)
def files_unknown(game: Game) -> Iterator[Fault]:
    """The game was pulled without its assets, so the rules about maps and images are silent."""
    if game.rooms and not game.files.known:
        yield Fault(
            next(iter(game.rooms.values())),
            "map_filename",
            "The workspace has no maps, so no room's layers, tiles, respawn areas or images "
            "have been checked.",
            "Pull the game again with its assets folder.",
        )


@rule("map-too-large", Severity.WARNING, Subject.ROOM)
def map_too_large(scene: Scene) -> Iterator[Fault]:
    """The map has more than 125,000 tiles, which can overflow Node's stack."""
    if scene.map and scene.map.tile_count > SAFE_TILES:
        yield _fault(
            scene,
            f"{scene.room} may never open: its map has {scene.map.tile_count:,} tiles, and the "
            f"server runs out of stack somewhere past {SAFE_TILES:,}.",
            "Split it into rooms of at most 350 × 350 tiles.",
        )


@rule("map-orientation", Severity.ERROR, Subject.ROOM)
def map_orientation(scene: Scene) -> Iterator[Fault]:
    """The map is not orthogonal."""
    if scene.map and scene.map.orientation != "orthogonal":
        yield _fault(
            scene,
            f"The map of {scene.room} is {scene.map.orientation}, but the server lays it out as "
            "a square grid, so walls and objects will not be where players see them.",
            "In Tiled, set Map Properties > Orientation to Orthogonal.",
        )


@rule("map-name", Severity.ERROR, Subject.ROOM)
def map_name(scene: Scene) -> Iterator[Fault]:
    """On 39.8, the room's name differs from its map file's."""
    room, name = scene.room, map_key(scene.room.map_filename)
    if scene.version.loads_map_by_room_name and name != room.name and not scene.map_error:
        yield Fault(
            room,
            "name",
            f"Players see no map in {room}: the {scene.version.name} client looks for one with "
            f"the room's name, but the file is {room.map_filename}.",
            f"Name the room {name}, or choose Replace map, which stores it as {room.name}.json.",
        )


@rule("layer-duplicate", Severity.ERROR, Subject.ROOM)
def layer_duplicate(scene: Scene) -> Iterator[Fault]:
    """Two layers of the map have one name."""
    names = Counter(layer.name for layer in (scene.map.layers if scene.map else ()))
    for name, count in names.items():
        if count > 1:
            yield _fault(
                scene,
                f"The map of {scene.room} has {count} layers named “{name}”, and the client "
                "can draw only the first.",
                "In Tiled, give each layer a name of its own.",
                name,
            )


def _meant_word(name: str) -> str | None:
    """The word with a meaning that a layer's name nearly has, in one or two of its parts."""
    parts = name.replace("_", "-").replace(" ", "-").split("-")
    guesses = [*parts, *map("-".join, pairwise(parts))]
    words = (g if g in _LAYER_WORDS else near_miss(g, _LAYER_WORDS) for g in guesses)
    return next((word for word in words if word and word not in name), None)


@rule("layer-misspelt", Severity.WARNING, Subject.ROOM)
def layer_misspelt(scene: Scene) -> Iterator[Fault]:
    """A layer's name is close to one with a meaning, such as `collision` or `Collisions`."""
    for name in sorted(scene.map.layer_names) if scene.map else ():
        if word := _meant_word(name):
            yield _fault(
                scene,
                f"The engine does not take the layer “{name}” of {scene.room} for a {word} "
                "layer, because its name lacks that exact text.",
                f"In Tiled, put “{word}” in its name.",
                name,
            )


@rule("tileset-external", Severity.ERROR, Subject.ROOM)
def tileset_external(scene: Scene) -> Iterator[Fault]:
    """A tileset is in a file of its own, or is not one image."""
    for tileset in _tilesets(scene):
        if tileset.image:
            continue
        what, fix = "is not one image", "In Tiled, use a tileset based on a single image."
        if tileset.external:
            what, fix = "is in a file of its own", "In Tiled, choose Embed Tileset and export."
        message = f"The client cannot draw {scene.room}: its tileset “{tileset.name}” {what}."
        yield _fault(scene, message, fix, tileset.name)


@rule("tileset-image-missing", Severity.ERROR, Subject.ROOM)
def tileset_image_missing(scene: Scene) -> Iterator[Fault]:
    """A tileset's image is not where the map says, often because its name has a folder."""
    for image in _images(scene, found=False):
        fix = f"Upload {image} beside the map."
        if "/" in image or "\\" in image:
            fix = "Keep the image beside the map, so that Tiled names it without a folder."
        elif other := scene.files.in_any_case(MAPS + image):
            fix = f"Names are case-sensitive: the file is {other.path}."
        message = f"Players see no tiles from {image} in {scene.room}: there is no {MAPS}{image}."
        yield _fault(scene, message, fix, image)


@rule("tileset-not-preloaded", Severity.WARNING, Subject.ROOM)
def tileset_not_preloaded(scene: Scene) -> Iterator[Fault]:
    """A tileset's image is not in `scene_images`."""
    room = scene.room
    named = room.scene_images.split(",")
    for image in _images(scene, found=True):
        if image not in named and "," not in image:
            images = ",".join(dict.fromkeys(filter(None, [*map(str.strip, named), image])))
            yield Fault(
                room,
                "scene_images",
                f"{room} does not preload its tileset {image}, so those tiles may not be drawn.",
                f"Add {image} to the list, with commas and no spaces.",
                image,
                Repair(f"Add {image}", "scene_images", images),
            )
