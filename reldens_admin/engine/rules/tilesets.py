"""Tilesets that the client cannot draw as Tiled does."""

from collections.abc import Iterator

from reldens_admin.engine.files import MAPS
from reldens_admin.engine.game import Scene
from reldens_admin.engine.maps import Tileset
from reldens_admin.engine.problems import CONVERT_MAP, Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rules.duplicates import duplicates
from reldens_admin.engine.rules.maps import map_problem
from reldens_admin.engine.tilesets import image_path


def _tilesets(scene: Scene) -> tuple[Tileset, ...]:
    return scene.map.tilesets if scene.map else ()


def _images(scene: Scene, *, found: bool) -> list[str]:
    images = dict.fromkeys(tileset.image for tileset in _tilesets(scene) if tileset.image)
    paths = scene.files.by_path
    return [image for image in images if (image_path(image) in paths) is found]


@rule("tileset-external", Severity.ERROR, Subject.ROOM)
def tileset_external(scene: Scene) -> Iterator[RowProblem]:
    """A tileset is in a file of its own, or is not one image."""
    for tileset in _tilesets(scene):
        if tileset.image:
            continue
        what, fix = "is not one image", "In Tiled, use a tileset based on a single image."
        if tileset.source:
            what, fix = "is in a file of its own", "Convert the map, which embeds it."
        message = f"The client cannot draw {scene.room}: its tileset “{tileset.name}” {what}."
        repair = CONVERT_MAP if tileset.source else None
        yield map_problem(scene, message, fix, tileset.name, repair)


@rule("tileset-image-missing", Severity.ERROR, Subject.ROOM)
def tileset_image_missing(scene: Scene) -> Iterator[RowProblem]:
    """A tileset's image is not where the map says, often because its name has a folder."""
    for image in _images(scene, found=False):
        fix = f"Upload {image} beside the map."
        if "/" in image or "\\" in image:
            fix = "Keep the image beside the map, so that Tiled names it without a folder."
        elif other := scene.files.in_any_case(MAPS + image):
            fix = f"Names are case-sensitive: the file is {other.path}."
        message = f"Players see no tiles from {image} in {scene.room}: there is no {MAPS}{image}."
        yield map_problem(scene, message, fix, image)


@rule("tileset-not-preloaded", Severity.WARNING, Subject.ROOM)
def tileset_not_preloaded(scene: Scene) -> Iterator[RowProblem]:
    """A tileset's image is not in `scene_images`."""
    room = scene.room
    named = room.scene_images.split(",")
    for image in _images(scene, found=True):
        if image not in named and "," not in image:
            images = ",".join(dict.fromkeys(filter(None, [*map(str.strip, named), image])))
            yield RowProblem(
                room,
                "scene_images",
                f"{room} does not preload its tileset {image}, so those tiles may not be drawn.",
                f"Add {image} to the list, with commas and no spaces.",
                image,
                Repair(f"Add {image}", "scene_images", images),
            )


@rule("tileset-duplicate", Severity.ERROR, Subject.ROOM)
def tileset_duplicate(scene: Scene) -> Iterator[RowProblem]:
    """Two tilesets of the map have one name."""
    named = (tileset for tileset in _tilesets(scene) if tileset.image)
    for name in dict.fromkeys(first.name for first, _ in duplicates(named, lambda t: t.name)):
        yield map_problem(
            scene,
            f"The map of {scene.room} has several tilesets named “{name}”, and the client finds "
            "only the first, so their tiles are wrong or missing.",
            "Give each a name of its own in Tiled, or convert the map.",
            name,
            CONVERT_MAP,
        )


def _measured(scene: Scene) -> Iterator[tuple[Tileset, int, int]]:
    """Each tileset that gives its tiles' size, with the real size of its image."""
    for tileset in _tilesets(scene):
        file = scene.files.by_path.get(image_path(tileset.image or ""))
        if file and file.width and file.height and tileset.tile_width and tileset.tile_height:
            yield tileset, file.width, file.height


def _is_too_small(tileset: Tileset, width: int, height: int) -> bool:
    sides = (
        (width, tileset.image_width, tileset.tile_width),
        (height, tileset.image_height, tileset.tile_height),
    )
    return any(
        int(tileset.tiles_along(real, tile)) < max(int(tileset.tiles_along(stated, tile)), 1)
        for real, stated, tile in sides
    )


@rule("tileset-image-small", Severity.ERROR, Subject.ROOM)
def tileset_image_small(scene: Scene) -> Iterator[RowProblem]:
    """A tileset's image holds fewer tiles than the map counts on."""
    for tileset, width, height in _measured(scene):
        if _is_too_small(tileset, width, height):
            yield map_problem(
                scene,
                f"Tiles of {scene.room} are wrong or missing: {tileset.image} is {width} × "
                f"{height} px, which is too small for the tileset “{tileset.name}”.",
                "Upload the image that the map was drawn with.",
                tileset.name,
            )


@rule("tileset-grid", Severity.WARNING, Subject.ROOM)
def tileset_grid(scene: Scene) -> Iterator[RowProblem]:
    """A tileset's tile size, margin and spacing do not fit its image. An error if the client
    then counts other columns than the map does.
    """
    for tileset, width, height in _measured(scene):
        columns = tileset.tiles_along(width, tileset.tile_width)
        rows = tileset.tiles_along(height, tileset.tile_height)
        miscounts = tileset.columns not in (0, int(columns))
        if (miscounts or columns % 1 or rows % 1) and not _is_too_small(tileset, width, height):
            yield RowProblem(
                scene.room,
                "map_filename",
                f"The client {'cuts' if miscounts else 'may cut'} the wrong tiles for "
                f"{scene.room}: with a margin of {tileset.margin} and a spacing of "
                f"{tileset.spacing}, {tileset.image} holds {columns:.4g} × {rows:.4g} tiles.",
                "In Tiled, correct the tileset's margin and spacing, or crop the image.",
                tileset.name,
                severity=Severity.ERROR if miscounts else None,
            )
