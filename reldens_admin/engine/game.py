"""The two things that the engine model judges: a whole game in outline, and one room in full."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from reldens_admin.engine import js
from reldens_admin.engine.collation import fold
from reldens_admin.engine.columns import Column, flawed_columns
from reldens_admin.engine.config import (
    COMPACT,
    INITIAL_STATE,
    PLAYER_BODY,
    SEND_ALL,
    WORLD,
    ConfigRow,
    ConfigTree,
)
from reldens_admin.engine.files import Files
from reldens_admin.engine.frames import whole
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import Layer, MapError, Role, TiledMap
from reldens_admin.engine.plugin import Classes, Plugin
from reldens_admin.engine.rows import SPRITESHEET, Asset, GameObject, Respawn, Room
from reldens_admin.engine.versions import Version


@dataclass(frozen=True)
class Spawn:
    """A respawn row with its layer and its object."""

    layer: Layer
    respawn: Respawn
    parent: GameObject

    def child_index(self, number: int) -> str:
        return f"{self.layer.name}_{self.respawn.id}_{number}"


@dataclass
class Scene:
    """A room with all that decides its scene data.

    What is known of a room is remembered until one of these inputs changes, so a scene
    deliberately has no way back to the rest of the game.
    """

    version: Version
    room: Room
    #: In the order of their ids.
    objects: Sequence[GameObject]
    files: Files
    #: The config below `server/rooms/world`.
    world: JsonObject
    #: The names of the rooms that this one's change points and return points mention.
    room_names: Mapping[int | None, str]
    #: The width and height of a player's body, in pixels.
    player_size: tuple[int, int]
    state_buffer_kb: int
    #: Of the stats and the items that its objects name by id.
    stat_keys: Mapping[int | None, str] = field(default_factory=dict)
    item_keys: Mapping[int | None, str] = field(default_factory=dict)
    has_plugin: bool = False
    #: Its scene data goes out in the plugin's compact encoding, unless `sendAll` is on.
    is_compact: bool = False
    plugin_classes: Classes = None

    def has_class(self, key: str, kind: str = "objects") -> bool | None:
        """Whether a plugin registers this class. None unless the game has reported its classes."""
        return None if self.plugin_classes is None else f"{kind}/{key}" in self.plugin_classes

    @property
    def buffer_bytes(self) -> int:
        return self.state_buffer_kb * 1024

    @cached_property
    def _map_or_error(self) -> TiledMap | MapError | None:
        return self.files.map(self.room.map_filename)

    @cached_property
    def map(self) -> TiledMap | None:
        return self._map_or_error if isinstance(self._map_or_error, TiledMap) else None

    @property
    def map_error(self) -> MapError | None:
        return self._map_or_error if isinstance(self._map_or_error, MapError) else None

    @cached_property
    def loaded(self) -> list[GameObject]:
        """The objects that the engine creates, in its order."""
        return sorted(
            (obj for obj in self.objects if obj.is_loaded),
            key=lambda obj: -1 if obj.tile_index is None else obj.tile_index,
        )

    @cached_property
    def parents(self) -> list[GameObject]:
        """The respawn parents that are switched on."""
        return [obj for obj in self.loaded if obj.is_parent and obj.enabled]

    @cached_property
    def assets(self) -> list[Asset]:
        """In the order of their ids, with those of the objects that only a plugin can create."""
        assets = [asset for obj in self.objects for asset in obj.assets]
        return sorted(assets, key=lambda asset: asset.object_asset_id)

    @cached_property
    def loaded_assets(self) -> list[Asset]:
        loaded = {obj.id for obj in self.loaded}
        return [asset for asset in self.assets if asset.object_id in loaded]

    @cached_property
    def spritesheets(self) -> list[Asset]:
        """The assets that clients load."""
        return [asset for asset in self.loaded_assets if asset.asset_type == SPRITESHEET]

    @cached_property
    def textures(self) -> dict[str, Asset]:
        """The first asset with each key. Any of them can give any object its sprite."""
        return {asset.asset_key: asset for asset in reversed(self.assets)}

    @cached_property
    def exit_tiles(self) -> frozenset[int]:
        return frozenset(point.tile_index for point in self.room.change_points)

    def touches_exit(self, x: float, y: float, tile: int) -> bool:
        """Whether a player who stands here sets off an exit on this tile.

        An exit's body is half a tile wide. If the tile is not painted as an exit, the engine
        centres that body on the tile's top left corner.
        """
        if not (tiled := self.map):
            return False
        exit_x, exit_y = tiled.centre(tile)
        if tile not in tiled.painted_exits:
            exit_x, exit_y = exit_x - tiled.tile_width / 2, exit_y - tiled.tile_height / 2
        width, height = self.player_size
        return (
            abs(x - exit_x) <= width / 2 + tiled.tile_width / 4
            and abs(y - exit_y) <= height / 2 + tiled.tile_height / 4
        )

    @cached_property
    def missing_layers(self) -> list[str]:
        """The layers that objects name and the map lacks."""
        named = {obj.layer_name for obj in self.loaded}
        return sorted(named - self.map.layer_names) if self.map else []

    @cached_property
    def flawed_columns(self) -> list[Column]:
        return flawed_columns(self.room, self.objects, self.version)

    @cached_property
    def respawn_areas(self) -> list[Spawn]:
        """The respawn rows that the engine picks up, in its order."""
        rows = [
            (row, obj)
            for obj in self.loaded
            if "shouldRespawn" in obj.private
            for row in obj.respawns
        ]
        rows.sort(key=lambda pair: pair[0].id)
        return [
            Spawn(layer, respawn, parent)
            for layer in (self.map.layers_for(Role.RESPAWN) if self.map else [])
            for respawn, parent in rows
            if parent.layer_name == layer.name and fold(respawn.layer) == fold(layer.name)
        ]

    @cached_property
    def spawns(self) -> list[Spawn]:
        """The areas that really make children."""
        return [
            area
            for area in self.respawn_areas
            if area.parent.is_parent and area.parent.kind and area.parent.enabled
        ]


@dataclass
class Game:
    """Config, files and every room with its exits, but of the objects only the teleports."""

    version: Version
    config_rows: Sequence[ConfigRow]
    rooms: Mapping[int | None, Room]
    files: Files
    teleports: Sequence[GameObject] = ()
    #: Overrides the version's buffer, as `RELDENS_ENCODER_BUFFER_KB` does in the game.
    state_buffer_kb: int | None = None
    plugin: Plugin = Plugin.ABSENT
    plugin_classes: Classes = None

    @cached_property
    def config(self) -> ConfigTree:
        return ConfigTree.build(self.config_rows)

    @cached_property
    def _rows_by_path(self) -> dict[str, ConfigRow]:
        return {str(row): row for row in reversed(self.config_rows) if "/" in row.path}

    def config_row(self, path: str) -> ConfigRow | None:
        """The row at `scope/path`, else the one above it, whose JSON may hold that value."""
        while path and path not in self._rows_by_path:
            path = path.rpartition("/")[0]
        return self._rows_by_path.get(path)

    @property
    def sends_all(self) -> bool:
        return js.truthy(self.config.get(SEND_ALL))

    @property
    def asks_for_compact(self) -> bool:
        return js.truthy(self.config.get(COMPACT))

    @property
    def is_compact(self) -> bool:
        return self.asks_for_compact and self.plugin.has_client_script

    def room_at(self, path: str) -> Room | None:
        """The room whose id a setting holds."""
        room_id = js.to_string(self.config.get(path))
        return next((room for room in self.rooms.values() if str(room.id) == room_id), None)

    @property
    def starting_room(self) -> Room | None:
        return self.room_at(f"{INITIAL_STATE}/room_id")

    @cached_property
    def player_size(self) -> tuple[int, int]:
        body = js.spread(self.config.get(PLAYER_BODY))
        return whole(body.get("width"), 1), whole(body.get("height"), 1)

    def scene(
        self, room: Room, objects: Sequence[GameObject], **keys: Mapping[int | None, str]
    ) -> Scene:
        neighbours = {point.next_room_id for point in room.change_points}
        neighbours |= {point.from_room_id for point in room.return_points}
        world = self.config.get(WORLD)
        return Scene(
            version=self.version,
            room=room,
            objects=objects,
            files=self.files,
            world=world if isinstance(world, dict) else {},
            room_names={pk: self.rooms[pk].name for pk in neighbours if pk in self.rooms},
            player_size=self.player_size,
            state_buffer_kb=self.state_buffer_kb or self.version.state_buffer_kb,
            has_plugin=bool(self.plugin),
            plugin_classes=self.plugin_classes,
            is_compact=self.is_compact,
            **keys,
        )


@dataclass(frozen=True)
class BrokenLink:
    """A row whose column refers to a row that does not exist."""

    table: str
    id: int
    column: str
    value: int | str | None
    #: What the column should refer to, such as "room".
    target: str
    #: The object that the row is, or belongs to.
    object_id: int | None = None
    #: The value is the path of a file that the row implies.
    is_file: bool = False
    #: For a file, the row in words, such as “item potion”.
    name: str = ""
