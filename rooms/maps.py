"""What a browser needs to draw a room's map with static/map/viewer.js."""

from typing import NotRequired, TypedDict

from reldens_admin.engine.files import Files, map_path
from reldens_admin.engine.maps import MapError
from reldens_admin.engine.tilesets import image_path
from reldens_admin.panel.files import file_url


class MapSource(TypedDict):
    #: Why there is no map to draw, or empty.
    error: str
    url: NotRequired[str]
    #: For each tileset, in the map's order; None where the game lacks the image.
    images: NotRequired[list[str | None]]


def map_source(map_filename: str, files: Files) -> MapSource:
    tiled_map = files.map(map_filename)
    if tiled_map is None:
        return {"error": "The workspace has no maps. Pull the game with its assets, or upload one."}
    if isinstance(tiled_map, MapError):
        return {"error": str(tiled_map)}
    images = [files.by_path.get(image_path(tileset.image or "")) for tileset in tiled_map.tilesets]
    return {
        "error": "",
        "url": file_url(files.by_path[map_path(map_filename)]),
        "images": [file_url(image) if image and image.width else None for image in images],
    }
