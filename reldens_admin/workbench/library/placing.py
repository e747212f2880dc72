"""Giving checked maps and tilesets their place. Nothing is overwritten unless told."""

from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate

from reldens_admin.engine.files import MAPS, map_path
from reldens_admin.workbench.library.intake import MapFile
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.filing import add_file as add_file
from reldens_admin.workspace.filing import file_at
from reldens_admin.workspace.filing import namesake as namesake
from reldens_admin.workspace.names import safe_name
from reldens_admin.workspace.storage import digest_of, save_file

_SCENE_IMAGES_LENGTH = 255


def game_tileset(source: str) -> bytes | None:
    """The content of the tileset file that a map names, if the game has it beside its maps."""
    file = namesake(MAPS, source)
    return file.blob.read_bytes() if file else None


def missing_tilesets(tiled: MapFile, brought: Collection[str]) -> list[str]:
    return [name for name in tiled.images if name not in brought and not namesake(MAPS, name)]


def add_tilesets(
    tiled: MapFile, images: Mapping[str, bytes], replace: Collection[str] = ()
) -> tuple[bytes, str]:
    """The map's content and its `scene_images`, with these images or else the game's own."""
    names = {}
    for name in tiled.images:
        file = (
            add_file(MAPS, name, images[name], replace) if name in images else namesake(MAPS, name)
        )
        names[name] = file.path.removeprefix(MAPS) if file else safe_name(name)
    return tiled.naming(names), _scene_images(names.values())


def _scene_images(names: Iterable[str]) -> str:
    """As many as the column holds. The client finds the rest in the map."""
    lists = accumulate(names, lambda earlier, name: f"{earlier},{name}")
    return max((text for text in lists if len(text) <= _SCENE_IMAGES_LENGTH), key=len, default="")


def add_map(room_name: str, content: bytes, replace: Collection[str] = ()) -> str:
    """Store a new room's map under the room's name, as 39.8 needs. Returns its `map_filename`."""
    filename = f"{room_name}.json"
    file = file_at(path := map_path(filename))
    if file and (file.path, file.digest) != (path, digest_of(content)):
        if file.path not in replace:
            raise UserError(f"There is already another {file.path}. Choose another name.")
        file.delete()
    save_file(path, content)
    return filename
