"""From a map as Tiled saves it to the one form that the engine reads.

PyTMX and pytiled-parser open whatever paths a map names, and inflate layers with no limit, so
neither can be given an upload. The XML, base64 and compression are left to libraries.
"""

import json
from dataclasses import dataclass

from reldens_admin.engine import js
from reldens_admin.engine.conversion import layers, tilesets, tmx
from reldens_admin.engine.conversion.tilesets import FindTileset
from reldens_admin.engine.maps import Defect, MapError, invalid, objects_in, read_map
from reldens_admin.engine.versions import Version


@dataclass(frozen=True)
class Converted:
    content: bytes
    #: What was changed or left out, in sentences.
    notes: list[str]


def convert(content: bytes, find_tileset: FindTileset, version: Version) -> Converted:
    """A map that needs nothing keeps its bytes. Raises MapError for one that cannot be used."""
    data, as_json = tmx.load(content, "map")
    notes = [] if as_json else ["Converted it from Tiled's XML format to JSON."]
    if (orientation := data.get("orientation", "orthogonal")) != "orthogonal":
        raise MapError(
            Defect.INVALID,
            f"The map is {orientation!s:.40}, and the game lays every map out as a square grid.",
            "Draw it as an orthogonal map.",
        )
    if not objects_in(data, "layers"):
        raise invalid("has no layers")
    notes += layers.convert(data, needs_exit_layer=not version.makes_unpainted_exits)
    notes += tilesets.convert(data, find_tileset)
    content = as_json
    if notes:
        try:
            content = json.dumps(data, separators=(",", ":"), allow_nan=False).encode()
        except (ValueError, RecursionError):
            raise invalid("has a number that is too large, or is nested too deeply") from None
    read_map(content)
    return Converted(content, list(map(js.printable, notes)))
