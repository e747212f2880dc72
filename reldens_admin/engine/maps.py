"""Tiled maps, reduced to what the engine reads from them."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import compress

from reldens_admin.engine.js import Json, JsonObject, printable, refuse_constant

MAX_TILES = 1_000_000

_TILE = re.compile("0|[1-9][0-9]{0,6}")


class Role(StrEnum):
    """What a layer does, by the text that its name contains."""

    COLLISIONS = "collisions"
    CHANGE_POINTS = "change-points"
    RESPAWN = "respawn-area"
    PATHFINDER = "pathfinder"


class Defect(StrEnum):
    MISSING = "missing"
    INVALID = "invalid"
    INFINITE = "infinite"
    LAYER_KIND = "layer-kind"
    ENCODED = "encoded"


class MapError(Exception):
    """The engine cannot read the map. `fix` names the setting to change in Tiled."""

    def __init__(self, defect: Defect, message: str, fix: str) -> None:
        self.defect, self.message, self.fix = defect, printable(message), fix
        super().__init__(f"{self.message} {fix}")


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    #: Indexes of the painted tiles, ascending. Kept only for layers that have a role.
    painted: tuple[int, ...]


@dataclass(frozen=True)
class Tileset:
    name: str
    #: None for an external tileset or a collection of images.
    image: str | None
    external: bool


@dataclass(frozen=True, eq=False)
class TiledMap:
    width: int
    height: int
    tile_width: int
    tile_height: int
    orientation: str
    layers: tuple[Layer, ...]
    tilesets: tuple[Tileset, ...]

    @property
    def tile_count(self) -> int:
        return self.width * self.height

    @cached_property
    def layer_names(self) -> frozenset[str]:
        return frozenset(layer.name for layer in self.layers)

    def layers_for(self, role: Role) -> list[Layer]:
        return [layer for layer in self.layers if role in layer.name]

    def painted(self, role: Role) -> frozenset[int]:
        return frozenset().union(*(layer.painted for layer in self.layers_for(role)))

    @cached_property
    def walls(self) -> frozenset[int]:
        return self.painted(Role.COLLISIONS)

    @cached_property
    def painted_exits(self) -> frozenset[int]:
        return self.painted(Role.CHANGE_POINTS)

    @cached_property
    def _paths(self) -> list[frozenset[int]]:
        return [frozenset(layer.painted) for layer in self.layers_for(Role.PATHFINDER)]

    def is_walkable(self, tile: int) -> bool:
        return tile not in self.walls and all(tile in path for path in self._paths)

    @cached_property
    def respawn_tiles_in_walls(self) -> dict[Layer, int]:
        areas = self.layers_for(Role.RESPAWN)
        return {layer: len(self.walls.intersection(layer.painted)) for layer in areas}

    def tile_named(self, index: str) -> int | None:
        """The tile that a layer's name followed by a number stands for.

        “ground12” is tile 12 of “ground” and tile 2 of “ground1”. The last layer wins.
        """
        for layer in reversed(self.layers):
            digits = index.startswith(layer.name) and _TILE.fullmatch(index, len(layer.name))
            if digits and int(digits[0]) < self.tile_count:
                return int(digits[0])
        return None

    def centre(self, tile: int) -> tuple[float, float]:
        row, column = divmod(tile, self.width)
        return _middle(column, self.tile_width), _middle(row, self.tile_height)

    def tile_at(self, x: float, y: float) -> int | None:
        """The tile under a pixel position, or None off the map."""
        if 0 <= x < self.width * self.tile_width and 0 <= y < self.height * self.tile_height:
            return int(y // self.tile_height) * self.width + int(x // self.tile_width)
        return None


def _middle(cell: int, length: int) -> float:
    return cell * length + (length / 2 if length % 2 else length // 2)


def map_key(filename: str) -> str:
    """The name that the engine knows a map by: no folders, no last extension."""
    return re.sub(r"\.[^.]*\Z", "", re.split(r"[\\/]", filename)[-1])


def _invalid(reason: str) -> MapError:
    fix = "Export it again from Tiled, as a JSON map file."
    return MapError(Defect.INVALID, f"The map {reason}.", fix)


def _dimension(data: JsonObject, key: str) -> int:
    value = data.get(key)
    if type(value) is not int or not 0 < value <= MAX_TILES:
        raise _invalid(f"has no usable {key}")
    return value


def _objects(data: JsonObject, key: str) -> list[JsonObject]:
    items = data.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise _invalid(f"has no usable list of {key}")
    return items


def _layer(data: JsonObject, tile_count: int) -> Layer:
    name, tiles = data.get("name"), data.get("data")
    if not isinstance(name, str):
        raise _invalid("has a layer with no name")
    if tiles is None:
        raise MapError(
            Defect.LAYER_KIND,
            f"The layer “{name}” is not a tile layer.",
            "In Tiled, delete object and image layers, and move layers out of groups.",
        )
    if isinstance(tiles, str):
        raise MapError(
            Defect.ENCODED,
            f"The layer “{name}” is stored as base64 or compressed.",
            "In Tiled, set Map Properties > Tile Layer Format to CSV, and export again.",
        )
    if not isinstance(tiles, list) or len(tiles) != tile_count:
        raise _invalid(f"has a layer, “{name}”, that is not the size of the map")
    has_role = any(role in name for role in Role)
    return Layer(printable(name), tuple(compress(range(tile_count), tiles)) if has_role else ())


def _tileset(data: JsonObject) -> Tileset:
    image = data.get("image")
    return Tileset(
        name=printable(str(data.get("name", data.get("source", "")))),
        image=printable(image) if isinstance(image, str) else None,
        external="source" in data,
    )


def _decode(content: bytes) -> Json:
    if json.detect_encoding(content) != "utf-8":
        raise MapError(
            Defect.INVALID,
            "The map starts with a byte order mark or is not UTF-8, so Node cannot parse it.",
            "Save it as UTF-8 without a BOM, or export it again from Tiled.",
        )
    try:
        # Node reads a stray byte as a replacement character.
        return json.loads(content.decode(errors="replace"), parse_constant=refuse_constant)
    except (ValueError, RecursionError) as error:
        raise _invalid(f"is not valid JSON ({error})") from None


def read_map(content: bytes) -> TiledMap:
    data = _decode(content)
    if not isinstance(data, dict) or not data.get("layers"):
        raise _invalid("has no layers")
    if data.get("infinite"):
        raise MapError(
            Defect.INFINITE,
            "The map is infinite.",
            "In Tiled, turn off Map Properties > Infinite, and export again.",
        )
    width, height = _dimension(data, "width"), _dimension(data, "height")
    if width * height > MAX_TILES:
        raise MapError(
            Defect.INVALID,
            f"The map has more than {MAX_TILES:,} tiles.",
            "In Tiled, make it smaller with Map > Resize Map.",
        )
    return TiledMap(
        width=width,
        height=height,
        tile_width=_dimension(data, "tilewidth"),
        tile_height=_dimension(data, "tileheight"),
        orientation=printable(str(data.get("orientation", "orthogonal"))),
        layers=tuple(_layer(layer, width * height) for layer in _objects(data, "layers")),
        tilesets=tuple(_tileset(tileset) for tileset in _objects(data, "tilesets")),
    )
