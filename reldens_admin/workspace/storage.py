"""The content of maps and images, kept on disk under its hash."""

import hashlib
import io
import os
import uuid
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from reldens_admin.engine.maps import TiledMap, read_map
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile
from reldens_admin.workspace.models.files import blob_path

MAX_FILE_BYTES = 32 * 2**20
IMAGE_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")


def write_atomically(path: Path, content: bytes, mode: int = 0o600) -> None:
    """A failure leaves nothing behind, and its error names the path."""
    draft = path.with_name(f".{uuid.uuid4().hex}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def image_size(content: bytes) -> tuple[int, int] | None:
    try:
        with Image.open(io.BytesIO(content), formats=IMAGE_FORMATS) as image:
            return image.size
    except (OSError, Image.DecompressionBombError):
        return None


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def check_size(name: str, size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise UserError(f"{name} is larger than the limit of {limit // 2**20} MB.")


def store(path: str, content: bytes) -> Row:
    """Keep the content, and return the values of the GameFile row that would name it."""
    check_size(path, len(content))
    digest = digest_of(content)
    if not blob_path(digest).exists():
        write_atomically(blob_path(digest), content)
    width, height = image_size(content) or (None, None)
    return {"path": path, "digest": digest, "size": len(content), "width": width, "height": height}


def save_file(path: str, content: bytes) -> GameFile:
    """Add a file to the game, or replace the one at that path. Needs an open action."""
    return GameFile.objects.update_or_create(path=path, defaults=store(path, content))[0]


@lru_cache(maxsize=128)
def load_map(digest: str) -> TiledMap:
    return read_map(blob_path(digest).read_bytes())


def open_lock_file(path: Path) -> BinaryIO:
    """For its owner alone, like every file of the workspace."""
    path.touch(mode=0o600)
    return path.open("a+b", buffering=0)
