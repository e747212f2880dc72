"""Sprites that the client does not load."""

from collections.abc import Iterator
from functools import cache

from reldens_admin.engine import js
from reldens_admin.engine.columns import unreadable
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.frames import Frames, whole
from reldens_admin.engine.game import Scene
from reldens_admin.engine.problems import Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import SPRITESHEET, Asset, GameObject
from reldens_admin.engine.rules.duplicates import duplicates


@rule("sprite-missing", Severity.ERROR, Subject.OBJECT)
def sprite_missing(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """No asset in the room has the key of an object's sprite."""
    key = obj.texture_key
    if key is None or key in scene.textures or unreadable(obj.client_params):
        return
    if js.truthy(obj.client.get("enabled", True)):
        is_named = "asset_key" in obj.client
        yield RowProblem(
            obj,
            "client_params" if is_named else "client_key",
            f"{obj} is invisible: no asset in {scene.room} has the key “{key}”.",
            "Add a sprite with that key, or set asset_key to the key of one in the room. "
            "For an object with no sprite, set enabled to false in its client params.",
            "asset_key",
        )


@rule("sprite-file", Severity.ERROR, Subject.ROOM)
def sprite_file(scene: Scene) -> Iterator[RowProblem]:
    """A spritesheet's file is missing, or its name differs in case."""
    for asset in scene.spritesheets if scene.files.known else ():
        path = SPRITES + asset.asset_file
        if path in scene.files.by_path:
            continue
        fix, repair = "Upload the image, or correct its name.", None
        if other := scene.files.in_any_case(path):
            name = other.path.removeprefix(SPRITES)
            fix = f"Names are case-sensitive: the file is {name}."
            repair = Repair(f"Use {name}", "asset_file", name)
        message = f"Players do not see the sprite {asset}: there is no file {path}."
        yield RowProblem(asset, "asset_file", message, fix, asset.asset_file, repair)


@rule("sprite-frame-width", Severity.ERROR, Subject.ROOM)
def sprite_frame_width(scene: Scene) -> Iterator[RowProblem]:
    """A spritesheet's `extra_params` has no `frameWidth`."""
    for asset in scene.spritesheets:
        params = asset.extra_params
        if "frameWidth" not in js.read_params(params) and not unreadable(params):
            yield RowProblem(
                asset,
                "extra_params",
                f"The client cannot cut the sprite {asset} into frames without a frameWidth.",
                "Set frameWidth to the width of one frame, in pixels.",
                "frameWidth",
            )


@rule("sprite-too-small", Severity.ERROR, Subject.ROOM)
def sprite_too_small(scene: Scene) -> Iterator[RowProblem]:
    """A spritesheet's image is smaller than one frame."""

    @cache  # Many objects share a sprite.
    def empty_grid(name: str, extra_params: str | None) -> Frames | None:
        file, params = scene.files.by_path.get(SPRITES + name), js.read_params(extra_params)
        if not (file and file.width and whole(params.get("frameWidth"))):
            return None
        return None if (frames := Frames(file, params)).frame_count else frames

    for asset in scene.spritesheets:
        if frames := empty_grid(asset.asset_file, asset.extra_params):
            file = frames.file
            yield RowProblem(
                asset,
                "extra_params",
                f"The sprite {asset} has no frames: {asset.asset_file} is {file.width} × "
                f"{file.height} px, and one frame {frames.frame_width} × {frames.frame_height}.",
                "Make the frame, its margin included, no larger than the image.",
            )


@rule("asset-id-clash", Severity.ERROR, Subject.ROOM)
def asset_id_clash(scene: Scene) -> Iterator[RowProblem]:
    """Two assets in a room have the same sum of object id and asset id."""
    for first, asset in duplicates(scene.loaded_assets, lambda asset: asset.slot):
        yield RowProblem(
            asset,
            "object_asset_id",
            f"Only one of the sprites {first} and {asset} reaches players: the engine files "
            f"each under its object's id plus its own, which is {asset.slot} for both.",
            f"Give {asset} another id.",
            repair=Repair("Give it a free id", "object_asset_id", None),
        )


def _shared_column(sheets: list[Asset]) -> str | None:
    """A column that the client needs and that the filter moves into the defaults."""
    columns = ("asset_key", "asset_file", "extra_params")
    return next((c for c in columns if len({getattr(s, c) for s in sheets}) == 1), None)


@rule("sprites-all-alike", Severity.ERROR, Subject.ROOM, joint=True)
def sprites_all_alike(scene: Scene) -> Iterator[RowProblem]:
    """On 39.8 without the plugin, all of a room's spritesheets share their `extra_params`, file
    or key.
    """
    if scene.version.merges_all_defaults or scene.has_plugin:
        return
    sheets = list({sheet.slot: sheet for sheet in scene.spritesheets}.values())
    column = _shared_column(sheets) if len(sheets) > 1 else None
    if column is None:
        return
    last = sheets[-1]
    fix, repair = "Keep one of these assets, and let the objects share its key.", None
    if column == "extra_params":
        if js.is_blank(last.extra_params) or unreadable(last.extra_params):
            return  # Empty and unreadable params have their own rules.
        fix = "Make one of them differ as text: a space inside the braces is enough."
        repair = Repair("Add a space", column, str(last.extra_params).replace("{", "{ ", 1))
    yield RowProblem(
        last,
        column,
        f"Players see no sprites in {scene.room}, unless sendAll is on: its {len(sheets)} "
        f"spritesheets have the same {column}, which the filter takes out and the "
        f"{scene.version.name} client does not put back.",
        fix,
        repair=repair,
    )


@rule("asset-type", Severity.WARNING, Subject.ROOM)
def asset_type(scene: Scene) -> Iterator[RowProblem]:
    """An `asset_type` is not `spritesheet`."""
    for asset in scene.assets:
        if asset.asset_type != SPRITESHEET:
            yield RowProblem(
                asset,
                "asset_type",
                f"The client never loads {asset}: its type is “{asset.asset_type}”, and only "
                "spritesheets are loaded.",
                "Make it a spritesheet. A single image is a spritesheet of one frame.",
            )


@rule("asset-key-two-files", Severity.WARNING, Subject.ROOM)
def asset_key_two_files(scene: Scene) -> Iterator[RowProblem]:
    """One asset key names two files in a room."""
    for first, asset in duplicates(scene.spritesheets, lambda asset: asset.asset_key):
        if asset.asset_file != first.asset_file:
            yield RowProblem(
                asset,
                "asset_key",
                f"The key “{asset}” names both {first.asset_file} and {asset.asset_file} in "
                f"{scene.room}, and the client keeps only one image for it.",
                "Give each image a key of its own.",
            )
