"""A layer's tile numbers: unpacked, and laid out on the map's grid."""

import base64
import gzip
import io
import struct
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import zstandard

from reldens_admin.engine.js import Json
from reldens_admin.engine.maps import invalid

_UNPACKERS = {
    "": lambda packed, limit: packed,
    "zlib": lambda packed, limit: zlib.decompressobj().decompress(packed, limit),
    "gzip": lambda packed, limit: gzip.GzipFile(fileobj=io.BytesIO(packed)).read(limit),
    "zstd": lambda packed, limit: zstandard.ZstdDecompressor().stream_reader(packed).read(limit),
}


@dataclass(frozen=True)
class Patch:
    """A rectangle of tiles, with the column and the row of its top left one."""

    left: int
    top: int
    width: int
    tiles: list[int]

    def painted_box(self) -> tuple[int, int, int, int] | None:
        """The first and the last painted column and row."""
        rows = [self.tiles[n : n + self.width] for n in range(0, len(self.tiles), self.width)]
        ys = [y for y, row in enumerate(rows) if any(row)]
        xs = [x for x, column in enumerate(zip(*rows, strict=True)) if any(column)]
        if not ys:
            return None
        return self.left + xs[0], self.top + ys[0], self.left + xs[-1], self.top + ys[-1]


def unpack(name: str, data: Json, compression: Json, count: int) -> list[int]:
    """Never inflates more than the `count` tiles that the layer should have."""
    if isinstance(data, str):
        if (unpacker := _UNPACKERS.get(str(compression or ""))) is None:
            raise invalid(f"has a layer, “{name}”, packed as {compression!s:.20}, which is unknown")
        try:
            raw = unpacker(base64.b64decode(data), 4 * count + 1)  # type: ignore[no-untyped-call]
        except (ValueError, EOFError, OSError, zlib.error, zstandard.ZstdError):
            raise invalid(f"has a damaged layer, “{name}”") from None
        data = list(struct.unpack(f"<{count}I", raw)) if len(raw) == 4 * count else None
    if not isinstance(data, list) or len(data) != count:
        raise invalid(f"has a layer, “{name}”, that is not the size of the map")
    if not set(map(type, data)) <= {int, float}:
        raise invalid(f"has a layer, “{name}”, with a tile that is not a number")
    return data


def lay_out(patches: Iterable[Patch], left: int, top: int, width: int, height: int) -> list[int]:
    """The tiles of a grid that starts at this column and row. What lies outside it is dropped."""
    tiles = [0] * (width * height)
    for patch in patches:
        x, y = patch.left - left, patch.top - top
        first, last = max(-x, 0), min(patch.width, width - x)
        rows = range(max(-y, 0), min(len(patch.tiles) // patch.width, height - y))
        for row in rows if first < last else ():
            source, target = row * patch.width, (y + row) * width + x
            tiles[target + first : target + last] = patch.tiles[source + first : source + last]
    return tiles
