"""Giving checked files their place among the game's. Nothing is overwritten unless told."""

from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate, chain, count
from pathlib import PurePosixPath

from reldens_admin.engine.files import MAPS, map_path
from reldens_admin.workbench.library.intake import MapFile
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import base_name, safe_name
from reldens_admin.workspace.storage import digest_of, save_file

_SCENE_IMAGES_LENGTH = 255


def _at(path: str) -> GameFile | None:
    """In any letter case, since Windows and macOS would make one file of the two."""
    return (
        GameFile.objects.filter(path=path).first()
        or GameFile.objects.filter(path__iexact=path).first()
    )


def namesake(folder: str, name: str) -> GameFile | None:
    """The game's file that an upload of this name would meet."""
    return _at(folder + base_name(name)) or _at(folder + safe_name(name))


def game_tileset(source: str) -> bytes | None:
    """The content of the tileset file that a map names, if the game has it beside its maps."""
    file = namesake(MAPS, source)
    return file.blob.read_bytes() if file else None


def add_file(folder: str, name: str, content: bytes, replace: Collection[str] = ()) -> GameFile:
    """Where another file has the name and its path is not in `replace`, this one is numbered."""
    digest, safe = digest_of(content), PurePosixPath(safe_name(name))
    if (file := namesake(folder, name)) and (file.path in replace or file.digest == digest):
        return save_file(file.path, content)
    for suffix in chain([""], (f"-{number}" for number in count(2))):
        file = _at(path := f"{folder}{safe.stem}{suffix}{safe.suffix}")
        if file is None or file.digest == digest:
            break
    return file or save_file(path, content)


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
    file = _at(path := map_path(filename))
    if file and (file.path, file.digest) != (path, digest_of(content)):
        if file.path not in replace:
            raise UserError(f"There is already another {file.path}. Choose another name.")
        file.delete()
    save_file(path, content)
    return filename
