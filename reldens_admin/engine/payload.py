"""What a room sends to its players, and how large that is."""

import heapq
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Protocol

from reldens_admin.engine import js
from reldens_admin.engine.compact import compact_size
from reldens_admin.engine.entries import Entry, body_tile, build_entries, position
from reldens_admin.engine.filter import OBJECTS, filter_scene_data
from reldens_admin.engine.game import Scene, Spawn
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.scene_data import build_scene_data
from reldens_admin.engine.vocabulary import RESERVED_KEYS

# Colyseus' encoding, as measured on 39.8.
_STATE_OVERHEAD = 9
_BODY_OVERHEAD = 35
_PLAYER_OVERHEAD = 105


class Processor(Protocol):
    """Stands in for a game's `sceneDataProcessor`."""

    def process(
        self, room_data: JsonObject, filter: Callable[[JsonObject], JsonObject], /
    ) -> JsonObject: ...


@dataclass
class Payload:
    scene: Scene
    processor: Processor | None = None
    #: The tile of each spawned child, in place of the repeatable draw.
    tiles: Mapping[str, int] | None = None
    _processor_failure: str = field(default="", init=False)

    @cached_property
    def entries(self) -> dict[str, Entry]:
        return build_entries(self.scene, self.tiles)

    @cached_property
    def complete(self) -> JsonObject:
        """The scene data with `sendAll` on, which wins over a processor."""
        return build_scene_data(self.scene, self.entries)

    @cached_property
    def filtered(self) -> JsonObject:
        return self._filter(self.complete)

    def _filter(self, data: JsonObject) -> JsonObject:
        stock = partial(filter_scene_data, whole_assets=self.scene.has_plugin)
        if self.processor is None:
            return stock(data)
        try:
            # Round trips through JSON keep other people's code away from shared values.
            result = self.processor.process(js.detach(data), stock)
            return dict(js.detach(result))
        except Exception as error:
            self._processor_failure = (
                f"The processor failed ({error!r}): the stock filter is shown."
            )
            return stock(data)

    def text(self, *, send_all: bool = False) -> str:
        return js.stringify(self.complete if send_all else self.filtered)

    @cached_property
    def filtered_bytes(self) -> int:
        return js.size(self.filtered)

    @cached_property
    def compact_bytes(self) -> int:
        return compact_size(self.text())

    @property
    def bytes(self) -> int:
        """What is sent while `sendAll` is off."""
        return self.compact_bytes if self.scene.is_compact else self.filtered_bytes

    @cached_property
    def send_all_bytes(self) -> int:
        return js.size(self.complete)

    def sent_bytes(self, send_all: bool) -> int:
        return self.send_all_bytes if send_all else self.bytes

    @cached_property
    def max_bytes(self) -> int:
        """The filtered size that no draw of spawn tiles exceeds. Compact data is never larger."""
        tiled_map = self.scene.map
        spawns = [spawn for spawn in self.scene.spawns if spawn.respawn.instances_limit]
        if not spawns or not tiled_map:
            return self.filtered_bytes
        items, digits = dict(self.complete[OBJECTS.key]), 0
        for spawn in spawns:
            axes, widest = _widest_positions(spawn, tiled_map)
            count = spawn.respawn.instances_limit
            for index in map(spawn.child_index, range(count)):
                # An array never equals another, so the filter leaves it in every child.
                items[index] = items[index] | {axis: [] for axis in axes}
            digits += widest - count * len(axes) * len("[]")
        bound = js.size(self._filter(self.complete | {OBJECTS.key: items})) + digits
        return max(bound, self.filtered_bytes)

    @cached_property
    def body_keys(self) -> list[str]:
        """The keys of the bodies that the room keeps in its state."""
        keys = [
            index for index, entry in self.entries.items() if entry.spawn and entry.source.has_state
        ]
        if self.scene.version.syncs_placed_bodies:
            keys += [
                obj.client_key
                for obj in self.scene.loaded
                if obj.has_state
                and not obj.is_parent
                and body_tile(obj, self.scene.map) is not None
            ]
        return keys

    def state_bytes(self, players: int = 0, *, send_all: bool = False) -> int:
        """An estimate of the whole encoded state."""
        name = len(self.scene.room.name.encode())
        return (
            self.sent_bytes(send_all)
            + _STATE_OVERHEAD
            + sum(_BODY_OVERHEAD + name + 2 * len(key.encode()) for key in self.body_keys)
            + players * (_PLAYER_OVERHEAD + name)
        )

    @cached_property
    def approximations(self) -> list[str]:
        """Why the real scene data may differ. Empty when the preview is exact."""
        reasons = list(_approximations(self.scene))
        if self.processor and self.filtered and self._processor_failure:
            reasons.append(self._processor_failure)
        return list(map(js.printable, reasons))


def _widest_positions(spawn: Spawn, tiled_map: TiledMap) -> tuple[list[str], int]:
    """The axes on which a spawn's children can differ, and the most digits that they can take."""
    width, tiles = tiled_map.width, spawn.layer.painted
    columns = {
        column: js.size(position(spawn.parent, tiled_map, column)["x"])
        for column in {tile % width for tile in tiles}
    }
    rows = {
        row: js.size(position(spawn.parent, tiled_map, row * width)["y"])
        for row in {tile // width for tile in tiles}
    }
    by_x, by_y = len(columns) > 1, len(rows) > 1
    lengths = [by_x * columns[tile % width] + by_y * rows[tile // width] for tile in tiles]
    axes = ["x"] * by_x + ["y"] * by_y
    return axes, sum(heapq.nlargest(spawn.respawn.instances_limit, lengths))


def _approximations(scene: Scene) -> Iterator[str]:
    if scene.map is None:
        yield "The map is unknown, so positions and spawned objects are left out."
    if not isinstance(js.read_column(scene.room.customData, {}), dict):
        yield "The room's customData is not a JSON object."
    if scene.room.room_class_key:
        yield f"A plugin provides the room's class, {scene.room.room_class_key}."
    if any(point.next_room_id not in scene.room_names for point in scene.room.change_points):
        yield "An exit leads to a room that does not exist."
    for obj in scene.objects:
        if is_provided := scene.has_class(obj.object_class_key):
            shown = "shown as a stock class" if obj.is_loaded else "left out"
            yield f"A plugin provides the class of {obj}: it is {shown}."
        elif not obj.is_loaded and is_provided is None:
            yield f"{obj} has no stock class: it is left out, though a plugin may provide one."
        elif obj.has_plugin_children:
            yield f"A plugin provides the children of {obj}: they are shown as a stock class."
        if reserved := sorted(RESERVED_KEYS.intersection(obj.private)):
            yield f"The private params of {obj} overwrite the engine's {', '.join(reserved)}."
        keys = [obj.client_key, obj.texture_key, *(row.animationKey for row in obj.animations)]
        if "__proto__" in keys:
            yield f"A key of {obj} is __proto__, which JavaScript does not keep."
        if not all(js.is_number(obj.private.get(key, 0)) for key in ("xFix", "yFix")):
            yield f"The offset of {obj} is not a number."
