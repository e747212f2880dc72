"""Reading zips that may come from anywhere."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from reldens_admin.workspace.errors import UserError

#: The other methods can take any amount of memory to give their first byte.
_METHODS = (ZIP_STORED, ZIP_DEFLATED)


@contextmanager
def unzipping(name: str) -> Iterator[None]:
    try:
        yield
    # zipfile raises RuntimeError for a password.
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise UserError(f"{name} is not a zip, is damaged, or needs a password.") from None


def read_member(archive: ZipFile, member: ZipInfo, limit: int) -> bytes:
    """At most `limit` bytes, whatever size its header states."""
    if member.compress_type not in _METHODS:
        raise UserError(
            f"{member.filename} is packed in an unusual way. Zip it with the Deflate method."
        )
    with unzipping("The file"), archive.open(member) as file:
        return file.read(limit)
