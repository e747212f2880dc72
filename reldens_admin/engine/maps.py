"""Tiled maps, reduced to what the engine reads from them."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import compress
from typing import Any

from reldens_admin.engine import js
from reldens_admin.engine.js import Json, JsonObject, printable, refuse_constant

MAX_TILES = 1_000_000

_TILE = re.compile("0|[1-9][0-9]{0,6}")


class Role(StrEnum):
    """What a layer does, by the text that its name contains."""

    COLLISIONS = "collisions"
    CHANGE_POINTS = "change-points"
    RESPAWN = "respawn-area"
    PATHFINDER = "pathfinder"


#: The text in a layer's name that means something to the server or to the client.
LAYER_WORDS = frozenset([*map(str, Role), "over-player", "below-player"])


class Defect(StrEnum):
    MISSING = "missing"
    INVALID = "invalid"
    NOT_UTF8 = "not-utf8"
    INFINITE = "infinite"
    LAYER_KIND = "layer-kind"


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
    #: For a layer stored as text: "base64", or the compression under that.
    encoding: str = ""
    #: In pixels. The client draws the layer there, and the server ignores it.
    offset: tuple[float, float] = (0, 0)

    @property
    def has_role(self) -> bool:
        return _has_role(self.name)


@dataclass(frozen=True)
class Tileset:
    name: str
    #: None for an external tileset or a collection of images.
    image: str | None
    #: The file that holds the tileset, if the map does not.
    source: str | None
    #: These are 0 where the map does not give them.
    tile_width: int = 0
    tile_height: int = 0
    image_width: int = 0
    image_height: int = 0
    columns: int = 0
    margin: int = 0
    spacing: int = 0

    def tiles_along(self, pixels: int, tile: int) -> float:
        """How many tiles the client cuts from one side of an image. It drops the fraction."""
        return (pixels - 2 * self.margin + self.spacing) / (tile + self.spacing)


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

    @property
    def extent(self) -> dict[str, int]:
        """The map's size in pixels, by axis."""
        return {"x": self.width * self.tile_width, "y": self.height * self.tile_height}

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


def invalid(reason: str) -> MapError:
    fix = "Save it again from Tiled."
    return MapError(Defect.INVALID, f"The map {reason}.", fix)


def _has_role(name: str) -> bool:
    return any(role in name for role in Role)


def whole_number(value: Json) -> int:
    """A whole number, be it written 32 or 32.0. 0 for anything else."""
    return int(value) if js.is_number(value) and 0 < value <= MAX_TILES and not value % 1 else 0


def dimension(data: JsonObject, key: str) -> int:
    if not (value := whole_number(data.get(key))):
        raise invalid(f"has no usable {key}")
    return value


def objects_in(data: JsonObject, key: str) -> list[JsonObject]:
    items = data.get(key, [])
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise invalid(f"has no usable list of {key}")
    return items


def _layer(data: JsonObject, tile_count: int) -> Layer:
    name, tiles = data.get("name"), data.get("data")
    if not isinstance(name, str):
        raise invalid("has a layer with no name")
    if tiles is None:
        raise MapError(
            Defect.LAYER_KIND,
            f"The layer “{name}” is not a tile layer.",
            "Convert the map, which flattens groups and leaves out object and image layers.",
        )
    encoding = ""
    if isinstance(tiles, str):
        encoding = printable(str(data.get("compression") or "base64"))
        # The server takes each letter for a tile, and only a 0 or a space for an empty one.
        letters = tiles[:tile_count].ljust(tile_count, "A") if _has_role(name) else ""
        tiles = [letter not in "0 \t\r\n" for letter in letters]
    elif not isinstance(tiles, list) or len(tiles) != tile_count:
        raise invalid(f"has a layer, “{name}”, that is not the size of the map")
    painted = tuple(compress(range(tile_count), tiles)) if _has_role(name) else ()
    shifts: list[Any] = [data.get("offsetx"), data.get("offsety")]
    x, y = (shift if js.is_number(shift) else 0 for shift in shifts)
    return Layer(printable(name), painted, encoding, (x, y))


def _tileset(data: JsonObject) -> Tileset:
    image = data.get("image")
    return Tileset(
        name=printable(str(data.get("name", data.get("source", "")))),
        image=printable(image) if isinstance(image, str) else None,
        source=printable(str(data["source"])) if "source" in data else None,
        tile_width=whole_number(data.get("tilewidth")),
        tile_height=whole_number(data.get("tileheight")),
        image_width=whole_number(data.get("imagewidth")),
        image_height=whole_number(data.get("imageheight")),
        columns=whole_number(data.get("columns")),
        margin=whole_number(data.get("margin")),
        spacing=whole_number(data.get("spacing")),
    )


def _decode(content: bytes) -> Json:
    if json.detect_encoding(content) != "utf-8":
        raise MapError(
            Defect.NOT_UTF8,
            "The map starts with a byte order mark or is not UTF-8, so Node cannot parse it.",
            "Convert the map, which stores it as UTF-8 without a BOM.",
        )
    # Node reads a stray byte as a replacement character.
    return parse_json(content.decode(errors="replace"))


def parse_json(text: str) -> Json:
    try:
        return json.loads(text, parse_constant=refuse_constant)
    except (ValueError, RecursionError) as error:
        raise invalid(f"is not valid JSON ({error})") from None


def check_tile_count(count: int) -> None:
    if count > MAX_TILES:
        raise MapError(
            Defect.INVALID,
            f"The map has more than {MAX_TILES:,} tiles.",
            "In Tiled, make it smaller with Map > Resize Map.",
        )


def read_map(content: bytes) -> TiledMap:
    data = _decode(content)
    if not isinstance(data, dict) or not data.get("layers"):
        raise invalid("has no layers")
    if data.get("infinite"):
        raise MapError(
            Defect.INFINITE,
            "The map is infinite.",
            "Convert the map, which crops it to its painted tiles.",
        )
    width, height = dimension(data, "width"), dimension(data, "height")
    check_tile_count(width * height)
    return TiledMap(
        width=width,
        height=height,
        tile_width=dimension(data, "tilewidth"),
        tile_height=dimension(data, "tileheight"),
        orientation=printable(str(data.get("orientation", "orthogonal"))),
        layers=tuple(_layer(layer, width * height) for layer in objects_in(data, "layers")),
        tilesets=tuple(_tileset(tileset) for tileset in objects_in(data, "tilesets")),
    )
