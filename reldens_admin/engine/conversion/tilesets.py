"""A map's tilesets as the client needs them: inside the map, each cut from one image."""

import posixpath
from collections.abc import Callable

from reldens_admin.engine.conversion import tmx
from reldens_admin.engine.conversion.names import make_names_unique
from reldens_admin.engine.js import JsonObject
from reldens_admin.engine.maps import Defect, MapError, objects_in, whole_number

MAX_TILESETS = 99
#: The top four bits of a tile's number say how it is flipped.
_TILE_BITS = 2**28

#: Gives the content of the tileset file that a map names so, if there is one.
FindTileset = Callable[[str], bytes | None]


class MissingTilesets(MapError):
    def __init__(self, sources: list[str]) -> None:
        names = ", ".join(posixpath.basename(source.replace("\\", "/")) for source in sources)
        super().__init__(
            Defect.MISSING,
            f"The map keeps tilesets in other files: {names:.500}.",
            "Upload those with it, and their images.",
        )


def _read(source: str, content: bytes) -> JsonObject:
    try:
        tileset, _ = tmx.load(content, "tileset")
    except MapError as error:
        message = error.message.replace("The map", f"The tileset {source:.200}", 1)
        raise MapError(error.defect, message, error.fix) from None
    if isinstance(image := tileset.get("image"), str):
        tileset["image"] = posixpath.join(posixpath.dirname(source), image)
    return {key: value for key, value in tileset.items() if key not in ("source", "firstgid")}


def _embed(tilesets: list[JsonObject], find: FindTileset) -> list[str]:
    external = [(str(tileset["source"]), tileset) for tileset in tilesets if "source" in tileset]
    contents = {source: find(source) for source, _ in external}
    if missing := [source for source, content in contents.items() if content is None]:
        raise MissingTilesets(missing)
    # Naming one large file many times would multiply it.
    if len(set(contents.values())) < len(external):
        raise MapError(
            Defect.INVALID, "The map has one tileset file twice.", "Remove one in Tiled."
        )
    for source, tileset in external:
        del tileset["source"]
        tileset |= _read(source, contents[source] or b"")
    return [f"Put the tileset {source:.200} inside the map." for source, _ in external]


def _is_painted(tileset: JsonObject, data: JsonObject, used: set[int]) -> bool:
    firsts = [whole_number(other.get("firstgid")) for other in data["tilesets"]]
    first = whole_number(tileset.get("firstgid"))
    end = min((other for other in firsts if other > first), default=_TILE_BITS)
    return any(tile and first <= tile < end for tile in used)


def convert(data: JsonObject, find: FindTileset) -> list[str]:
    """Change the map, whose layers are plain already, in place. Returns what was changed."""
    tilesets = objects_in(data, "tilesets")
    if not 0 < len(tilesets) <= MAX_TILESETS:
        message = f"The map has {len(tilesets):,} tilesets."
        raise MapError(Defect.INVALID, message, f"Give it from 1 to {MAX_TILESETS}.")
    notes = _embed(tilesets, find)
    kept, used = [], {t % _TILE_BITS for layer in data["layers"] for t in set(layer["data"])}
    for tileset in tilesets:
        name = tileset["name"] = str(tileset.get("name", ""))
        if isinstance(tileset.get("image"), str) and tileset["image"]:
            kept.append(tileset)
        elif _is_painted(tileset, data, used):
            raise MapError(
                Defect.INVALID,
                f"The tileset “{name:.60}” is a collection of images, which the game cannot draw.",
                "In Tiled, paint with one of the type Based on Tileset Image.",
            )
        else:
            notes.append(f"Left out the tileset “{name:.60}”, whose images no tile layer uses.")
    data["tilesets"] = kept
    return notes + make_names_unique(kept, "tileset")
