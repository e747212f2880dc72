"""Checking the maps and images that people bring."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from reldens_admin.engine.conversion import convert, tmx
from reldens_admin.engine.conversion.tilesets import FindTileset
from reldens_admin.engine.maps import MapError, TiledMap, read_map
from reldens_admin.engine.versions import Version
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.media import check_image as check_image
from reldens_admin.workspace.names import base_name
from reldens_admin.workspace.storage import check_size

TILESET_SUFFIXES = (".tsx", ".tsj", ".json")


@dataclass(frozen=True)
class MapFile:
    """A map that the engine can read, once its images are named without their folders."""

    content: bytes
    tiled: TiledMap
    #: What its conversion changed or left out.
    notes: list[str]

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


def _check_tiled(name: str, content: bytes, kind: str) -> None:
    try:
        tmx.load(content, kind)
    except MapError as error:
        raise UserError(f"{name}: {str(error).replace('The map', f'The {kind}', 1)}") from None


def check_map(name: str, content: bytes) -> None:
    _check_tiled(name, content, "map")


def is_tileset(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in TILESET_SUFFIXES


def check_tileset_or_image(name: str, content: bytes) -> None:
    if is_tileset(name):
        _check_tiled(name, content, "tileset")
    else:
        check_image(name, content)


def convert_map(name: str, content: bytes, find: FindTileset, version: Version) -> MapFile:
    try:
        converted = convert(content, find, version)
    except MapError as error:
        raise UserError(f"{name}: {error}") from None
    check_size(f"{name}, once converted,", len(converted.content))
    tiled = read_map(converted.content)
    paths: dict[str, str] = {}
    for image in (tileset.image or "" for tileset in tiled.tilesets):
        if (other := paths.setdefault(base_name(image).lower(), image)) != image:
            raise UserError(
                f"{name}: The images {other} and {image} have one name, and the game keeps "
                "them in one folder. Rename one, and choose it again in Tiled."
            )
    return MapFile(converted.content, tiled, converted.notes)
