"""A map's layers as the engine needs them: a flat list of tile layers, each a plain array."""

from collections.abc import Iterator

from reldens_admin.engine import js
from reldens_admin.engine.conversion.cells import Patch, lay_out, unpack
from reldens_admin.engine.conversion.names import make_names_unique
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import (
    LAYER_WORDS,
    Role,
    check_tile_count,
    dimension,
    invalid,
    objects_in,
)
from reldens_admin.engine.rules.wording import listed

MAX_LAYERS = 1000
#: In all layers together. More would not fit in a map file.
MAX_CELLS = 16_000_000
_STORAGE_KEYS = ("encoding", "compression", "chunks", "startx", "starty", "offsetx", "offsety")


def _number(layer: JsonObject, key: str, default: float = 0) -> float:
    value = layer.get(key, default)
    if not js.is_number(value) or abs(value) > 2**31:
        raise invalid(f"has a layer with no usable {key}")
    return float(value)


def _inside(group: JsonObject, layer: JsonObject) -> JsonObject:
    """The layer, with what it takes from its group. That includes a meaning in the name."""
    words = [w for w in sorted(LAYER_WORDS) if w in group["name"] and w not in layer["name"]]
    return layer | {
        "name": "-".join([layer["name"], *words]),
        "visible": js.truthy(group.get("visible", True)) and layer.get("visible", True),
        "opacity": _number(group, "opacity", 1) * _number(layer, "opacity", 1),
        **{key: _number(group, key) + _number(layer, key) for key in ("offsetx", "offsety")},
    }


def _leaves(parent: JsonObject, groups: list[str], depth: int = 0) -> Iterator[JsonObject]:
    if depth > js.MAX_DEPTH:
        raise invalid(f"has groups more than {js.MAX_DEPTH} deep")
    for layer in objects_in(parent, "layers"):
        if not isinstance(layer.get("name"), str):
            raise invalid("has a layer with no name")
        layer = _inside(parent, layer) if depth else layer
        if "layers" in layer:
            groups.append(layer["name"])
            yield from _leaves(layer, groups, depth + 1)
        else:
            yield layer


def _names(layers: list[JsonObject]) -> str:
    return listed([f"“{layer['name']:.60}”" for layer in layers])


def _check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise invalid(f"has more than {MAX_CELLS:,} tiles in all its layers together")


def _pieces(layer: JsonObject, data: JsonObject) -> list[JsonObject]:
    """A finite layer is like one chunk with the size of the map."""
    if "chunks" in layer:
        return objects_in(layer, "chunks")
    return [{"width": data.get("width"), "height": data.get("height"), "data": layer["data"]}]


def _area(piece: JsonObject) -> int:
    check_tile_count(count := dimension(piece, "width") * dimension(piece, "height"))
    return count


def _patches(layer: JsonObject, data: JsonObject) -> list[Patch]:
    across = round(_number(layer, "offsetx") / dimension(data, "tilewidth"))
    down = round(_number(layer, "offsety") / dimension(data, "tileheight"))
    return [
        Patch(
            int(_number(piece, "x")) + across,
            int(_number(piece, "y")) + down,
            dimension(piece, "width"),
            unpack(layer["name"], piece.get("data"), layer.get("compression"), _area(piece)),
        )
        for piece in _pieces(layer, data)
    ]


def _grid(data: JsonObject, patches: list[Patch]) -> tuple[int, int, int, int]:
    """The first column and row, the width and the height."""
    if not data.get("infinite"):
        return 0, 0, dimension(data, "width"), dimension(data, "height")
    if not (boxes := list(filter(None, map(Patch.painted_box, patches)))):
        raise invalid("is infinite, and has no painted tile")
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts) + 1, max(bottoms) - min(tops) + 1


def _rewrite(data: JsonObject, layers: list[JsonObject]) -> None:
    _check_cells(sum(_area(piece) for layer in layers for piece in _pieces(layer, data)))
    patches = [_patches(layer, data) for layer in layers]
    left, top, width, height = _grid(data, [patch for own in patches for patch in own])
    check_tile_count(width * height)
    _check_cells(width * height * len(layers))
    data |= {"width": width, "height": height, "infinite": False, "layers": layers}
    for layer, own in zip(layers, patches, strict=True):
        for key in _STORAGE_KEYS:
            layer.pop(key, None)
        layer |= {"width": width, "height": height, "data": lay_out(own, left, top, width, height)}


def convert(data: JsonObject, *, needs_exit_layer: bool) -> list[str]:
    """Change the map in place. Returns what was changed or left out."""
    groups: list[str] = []
    leaves = list(_leaves(data, groups))
    if len(leaves) > MAX_LAYERS:
        raise invalid(f"has more than {MAX_LAYERS:,} layers")
    layers = [layer for layer in leaves if "data" in layer or "chunks" in layer]
    if not layers:
        raise invalid("has no tile layers")
    notes = []
    if groups:
        notes.append(
            f"Moved the layers out of the groups {listed([f'“{g:.60}”' for g in groups])}."
        )
    if others := [layer for layer in leaves if not ("data" in layer or "chunks" in layer)]:
        notes.append(f"Left out {_names(others)}: the game has no object or image layers.")
    if encoded := [
        layer
        for layer in layers
        if layer.get("encoding") == "base64" or isinstance(layer.get("data"), str)
    ]:
        notes.append(f"Stored {_names(encoded)} as plain lists of tiles.")
    if shifted := [each for each in layers if _number(each, "offsetx") or _number(each, "offsety")]:
        notes.append(
            f"Turned the offset of {_names(shifted)} into a move by the nearest number of whole "
            "tiles. Tiles that this takes off the map are left out."
        )
    was_infinite = data.get("infinite")
    _rewrite(data, layers)
    if was_infinite:
        notes.append(f"Cropped the infinite map to {data['width']} × {data['height']} tiles.")
    if needs_exit_layer and not any(Role.CHANGE_POINTS in layer["name"] for layer in layers):
        layers.append(_empty_layer(Role.CHANGE_POINTS.value, data))
        notes.append(f"Added an empty layer “{Role.CHANGE_POINTS}”, without which no exit works.")
    return notes + make_names_unique(layers, "layer")


def _empty_layer(name: str, data: JsonObject) -> JsonObject:
    width, height = data["width"], data["height"]
    place = {"x": 0, "y": 0, "width": width, "height": height, "opacity": 1, "visible": True}
    return {"name": name, "type": "tilelayer", **place, "data": [0] * (width * height)}
