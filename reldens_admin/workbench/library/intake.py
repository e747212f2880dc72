"""Checking the maps and images that people bring."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from PIL import Image

from reldens_admin.engine.maps import MapError, TiledMap, read_map
from reldens_admin.workbench.library.names import base_name
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.storage import IMAGE_FORMATS

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MAX_PIXELS = 8192**2
MAX_TILESETS = 99


def check_image(name: str, content: bytes) -> None:
    if PurePosixPath(name).suffix.lower() not in IMAGE_SUFFIXES:
        raise UserError(f"{name} is not named as an image. Use a PNG, JPEG, GIF or WebP file.")
    too_large = UserError(f"{name} has more than {MAX_PIXELS:,} pixels. Split it into several.")
    try:
        with Image.open(io.BytesIO(content), formats=IMAGE_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_large
            image.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise UserError(f"{name} is damaged, or is not a PNG, JPEG, GIF or WebP image.") from None


@dataclass(frozen=True)
class MapFile:
    """A map that the engine can read, once its images are named without their folders."""

    content: bytes
    tiled: TiledMap

    @property
    def images(self) -> list[str]:
        return list(dict.fromkeys(base_name(t.image or "") for t in self.tiled.tilesets))

    def naming(self, names: Mapping[str, str]) -> bytes:
        """The content, with each of `images` under the name that it has in the game."""
        data = json.loads(self.content)
        wanted = [names[base_name(tileset.image or "")] for tileset in self.tiled.tilesets]
        if wanted == [tileset["image"] for tileset in data["tilesets"]]:
            return self.content
        for tileset, name in zip(data["tilesets"], wanted, strict=True):
            tileset["image"] = name
        return json.dumps(data, separators=(",", ":")).encode()


def check_map(name: str, content: bytes) -> MapFile:
    try:
        # The game's server reads only UTF-8 with no byte order mark.
        content = content.decode(json.detect_encoding(content)).encode()
    except UnicodeError:
        raise UserError(f"{name} is not UTF-8 text. Export it from Tiled as a JSON map.") from None
    if content.lstrip().startswith(b"<"):
        raise UserError(
            f"{name} is in Tiled's XML format (.tmx), which the game cannot read. "
            "In Tiled, choose File > Export As and the type JSON map files."
        )
    try:
        tiled = read_map(content)
    except MapError as error:
        raise UserError(f"{name}: {error}") from None
    if reason := _unusable(tiled):
        raise UserError(f"{name}: {reason}")
    return MapFile(content, tiled)


def _unusable(tiled: TiledMap) -> str | None:
    if tiled.orientation != "orthogonal":
        return (
            f"The map is {tiled.orientation}. "
            "In Tiled, set Map Properties > Orientation to Orthogonal, and export again."
        )
    if not 0 < len(tiled.tilesets) <= MAX_TILESETS:
        return f"The map has {len(tiled.tilesets)} tilesets. Give it from 1 to {MAX_TILESETS}."
    paths: dict[str, str] = {}
    for tileset in tiled.tilesets:
        if tileset.external:
            return (
                f"The tileset “{tileset.name}” is in a file of its own. In Tiled, turn on "
                "Preferences > Export Options > Embed tilesets, and export again."
            )
        if not tileset.image:
            return (
                f"The tileset “{tileset.name}” is a collection of images. "
                "In Tiled, replace it with one of the type Based on Tileset Image."
            )
        if (other := paths.setdefault(base_name(tileset.image).lower(), tileset.image)) != (
            tileset.image
        ):
            return (
                f"The images {other} and {tileset.image} have one name, and the game keeps "
                "them in one folder. Rename one, and choose it again in Tiled."
            )
    return None
