"""What stands on a room's map: its objects, exits and return points, as the engine sees them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from objects.sprites import Sheet
from reldens_admin.engine import js
from reldens_admin.engine.entries import Entry, body_tile, build_entries, position
from reldens_admin.engine.files import SPRITES
from reldens_admin.engine.frames import whole
from reldens_admin.engine.game import Scene
from reldens_admin.engine.js import Json, JsonObject
from reldens_admin.engine.problems import Severity
from reldens_admin.engine.rows import ChangePoint, GameObject, ReturnPoint
from reldens_admin.engine.rules.bodies import (
    KINEMATIC,
    STATIC,
    WANDER_DEFAULTS,
    body_type,
    is_door,
    wanders,
)
from reldens_admin.engine.versions import ClassType
from reldens_admin.workspace.models import StoredProblem

_KINDS = {ChangePoint.table: "exit", ReturnPoint.table: "arrival"}


@dataclass
class Thing:
    kind: str
    pk: int
    label: str
    caption: str
    #: In pixels: one for each copy that spawns, and none for a thing that is not on the map.
    spots: list[tuple[float, float]]
    #: Where it stands, if it can be moved.
    tile: int | None
    sprite: JsonObject | None = None
    #: From the body to the middle of the sprite.
    shift: tuple[float, float] = (0, 0)
    body: str = ""
    #: How many tiles it wanders.
    range: int = 0
    #: In pixels, for an enemy that attacks on sight.
    sight: int = 0
    facing: str = ""
    severity: str = ""
    id: str = field(init=False)

    def __post_init__(self) -> None:
        self.id = f"{self.kind}-{self.pk}"


def owner_id(problem: StoredProblem) -> str:
    """The id of the thing on the map that has this problem. For the room's own it matches none."""
    if problem.object_id:
        return f"object-{problem.object_id}"
    return f"{_KINDS.get(problem.table)}-{problem.row_id}"


def _is_sane(pixels: Json) -> bool:
    return js.is_number(pixels) and abs(pixels) < 2**31


def _body(obj: GameObject) -> str:
    if not js.truthy(obj.private.get("collisionResponse", True)):
        return "walk-through"
    return "blocking" if body_type(obj) in (STATIC, KINEMATIC) else "pushable"


def _range(obj: GameObject) -> int:
    movement = WANDER_DEFAULTS | js.spread(obj.private.get("randomMovement"))
    return whole(movement["maxTiles"]) if wanders(obj) else 0


def _caption(obj: GameObject, copies: int) -> str:
    name = obj.kind.name.capitalize().replace("Npc", "NPC") if obj.kind else "Plugin class"
    if obj.is_parent:
        return f"{name} × {copies:,}"
    return "Door" if is_door(obj) else name


def _sprite(obj: GameObject, scene: Scene) -> JsonObject | None:
    asset = scene.textures.get(obj.texture_key or "")
    if asset and (file := scene.files.by_path.get(SPRITES + asset.asset_file)):
        sheet = Sheet(file, js.read_params(asset.extra_params))
        return sheet.frame(whole(obj.client.get("frameStart")))
    return None


def _object(obj: GameObject, entries: Sequence[Entry], scene: Scene) -> Thing:
    tile = None if obj.is_parent else body_tile(obj, scene.map)
    places = [entry.data for entry in entries if entry.spawn]
    if scene.map and tile:
        places = [position(obj, scene.map, tile)]
    fix = js.spread(obj.client.get("positionFix"))
    x, y = (fix[axis] if _is_sane(fix.get(axis)) else 0 for axis in "xy")
    hunts = obj.kind is ClassType.ENEMY and js.truthy(obj.private.get("isAggressive"))
    return Thing(
        "object",
        obj.id,
        label=obj.title or obj.object_class_key,
        caption=_caption(obj, len(places)),
        spots=[(p["x"], p["y"]) for p in places if _is_sane(p["x"]) and _is_sane(p["y"])],
        tile=tile,
        sprite=_sprite(obj, scene),
        shift=(x, y),
        body=_body(obj),
        range=_range(obj),
        sight=whole(obj.private.get("interactionRadio")) if hunts else 0,
    )


def _objects(scene: Scene, opens: bool) -> Iterator[Thing]:
    # A room that never opens may have more children than tiles to put them on.
    drawn = scene if opens else replace(scene, objects=[o for o in scene.objects if not o.respawns])
    entries = defaultdict(list)
    for entry in build_entries(drawn).values():
        entries[entry.source.id].append(entry)
    return (_object(obj, entries[obj.id], scene) for obj in scene.objects)


def _exit(point: ChangePoint, scene: Scene) -> Thing:
    label = scene.room_names.get(point.next_room_id, "a missing room")
    thing = Thing("exit", point.id, f"To {label}", "Exit", [], None)
    if scene.map and point.tile_index < scene.map.tile_count:
        thing.spots, thing.tile = [scene.map.centre(point.tile_index)], point.tile_index
    return thing


def _arrival(point: ReturnPoint, scene: Scene) -> Thing:
    origin = scene.room_names.get(point.from_room_id, "a missing room")
    label = f"From {'anywhere' if point.from_room_id is None else origin}"
    tile = scene.map.tile_at(point.x, point.y) if scene.map else None
    spots: list[tuple[float, float]] = [] if tile is None else [(point.x, point.y)]
    return Thing("arrival", point.id, label, "Return point", spots, tile, facing=point.direction)


def things_in(scene: Scene, problems: Sequence[StoredProblem], *, opens: bool) -> list[Thing]:
    things = [
        *_objects(scene, opens),
        *(_exit(point, scene) for point in scene.room.change_points),
        *(_arrival(point, scene) for point in scene.room.return_points),
    ]
    severities = {owner_id(problem): Severity.WARNING for problem in problems}
    severities |= {owner_id(problem): Severity.ERROR for problem in problems if problem.is_error}
    for thing in things:
        thing.severity = severities.get(thing.id, "")
    return things
