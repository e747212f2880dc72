"""Animations that never play, or play badly."""

from collections.abc import Iterator

from reldens_admin.engine import animation_keys, js
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.frames import Frames, whole
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import Json
from reldens_admin.engine.problems import Repair, RowProblem, Severity, Subject, rule
from reldens_admin.engine.rows import Animation, GameObject


@rule("animation-not-sent", Severity.WARNING, Subject.OBJECT)
def animation_not_sent(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An object that is not spawned has animation rows."""
    if obj.animations and obj.is_placed:
        yield RowProblem(
            obj.animations[0],
            "object_id",
            f"The animation rows of {obj} never reach players: only spawned objects send theirs.",
            "Put them under animations in its client params.",
        )


@rule("animation-key", Severity.WARNING, Subject.OBJECT)
def animation_key(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """A walking animation's key names another layer or object."""
    if not (obj.animations and obj.is_parent):
        return
    taken = {row.animationKey for row in obj.animations}
    # One child answers to its own key, `<layer>_<respawn id>_<n>`.
    child_prefixes = {f"{obj.layer_name}_{respawn.id}" for respawn in obj.respawns}
    for row in obj.animations:
        parts = animation_keys.parse(row.animationKey)
        if parts is None or parts.layer in child_prefixes:
            continue
        key = animation_keys.build(obj.layer_name, obj.id, parts.direction)
        if key not in taken:
            yield RowProblem(
                row,
                "animationKey",
                f"The children of {obj} never play {row}: the key does not have their layer "
                "and their parent's id.",
                f"Rename it to {key}.",
                repair=Repair(f"Rename it to {key}", "animationKey", key),
            )


def _frame_count(scene: Scene, texture_key: Json) -> int | None:
    """How many frames the client cuts from a sprite, if that can be told."""
    asset = scene.textures.get(texture_key) if isinstance(texture_key, str) else None
    image = asset and scene.files.by_path.get(SPRITES + asset.asset_file)
    if not (asset and image and image.width):
        return None
    params = js.read_params(asset.extra_params)
    return Frames(image, params).frame_count if whole(params.get("frameWidth")) else None


def _last_frames(obj: GameObject) -> Iterator[tuple[GameObject | Animation, str, str, Json]]:
    """Each animation's row, column and key, with its data."""
    yield obj, "client_params", "frameEnd", {"end": obj.client.get("frameEnd")}
    if obj.is_parent:
        for row in obj.animations:
            yield row, "animationData", "end", js.read_params(row.animationData)
    elif isinstance(animations := obj.client.get("animations"), dict):
        for name, data in animations.items():
            yield obj, "client_params", f"animations.{name}.end", js.spread(data)


@rule("frame-out-of-range", Severity.WARNING, Subject.OBJECT)
def frame_out_of_range(obj: GameObject, scene: Scene) -> Iterator[RowProblem]:
    """An animation ends past the last frame of its image."""
    for row, column, key, data in _last_frames(obj):
        end = data.get("end")
        if not end or not js.is_number(end) or obj.texture_key is None:
            continue
        texture = data.get("asset_key") or obj.texture_key
        count = _frame_count(scene, texture)
        if count is not None and end >= count:
            yield RowProblem(
                row,
                column,
                f"{row} has {key} {end}, but the sprite {texture} has {count} frames, "
                "so the animation is cut short.",
                "Frames count from 0. Lower the number, or correct the sprite's frame size.",
                key,
            )
