"""Giving a file its place among the game's. Nothing is overwritten unless told."""

from collections.abc import Collection
from itertools import chain, count
from pathlib import PurePosixPath

from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.names import base_name, safe_name
from reldens_admin.workspace.storage import digest_of, save_file


def file_at(path: str) -> GameFile | None:
    """In any letter case, since Windows and macOS would make one file of the two."""
    return (
        GameFile.objects.filter(path=path).first()
        or GameFile.objects.filter(path__iexact=path).first()
    )


def namesake(folder: str, name: str) -> GameFile | None:
    """The game's file that an upload of this name would meet."""
    return file_at(folder + base_name(name)) or file_at(folder + safe_name(name))


def add_file(folder: str, name: str, content: bytes, replace: Collection[str] = ()) -> GameFile:
    """Where another file has the name and its path is not in `replace`, this one is numbered."""
    digest, safe = digest_of(content), PurePosixPath(safe_name(name))
    if (file := namesake(folder, name)) and (file.path in replace or file.digest == digest):
        return save_file(file.path, content)
    for suffix in chain([""], (f"-{number}" for number in count(2))):
        file = file_at(path := f"{folder}{safe.stem}{suffix}{safe.suffix}")
        if file is None or file.digest == digest:
            break
    return file or save_file(path, content)
