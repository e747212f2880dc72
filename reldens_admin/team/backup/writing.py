import os
import tempfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection

from reldens_admin.team.backup import layout
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.models.files import blob_path


def _check_files() -> None:
    """`DATABASE_URL` finds the rows from any folder, but the files are only in the right home."""
    for file in GameFile.objects.iterator():
        if not file.blob.exists():
            raise UserError(
                f"The content of {file.path} is not in {file.blob.parent}, so the backup would "
                "lack it. Set RELDENS_ADMIN_HOME to the panel's."
            )


def _write(archive: ZipFile) -> None:
    archive.writestr(layout.SCHEMA, layout.schema())
    with Workspace.reading():
        _check_files()
        for table, columns in layout.columns_by_table().items():
            with archive.open(layout.TABLES + table, "w", force_zip64=True) as member:
                member.writelines(layout.lines(connection, table, columns))
    # Files never change and are never deleted, so these hold all that the rows name.
    for blob in blob_path("").glob("[0-9a-f]*"):
        archive.write(blob, layout.FILES + blob.name)
    for path in filter(Path.is_file, layout.replaced_folder().rglob("*")):
        archive.write(path, layout.REPLACED + path.relative_to(layout.replaced_folder()).as_posix())


def back_up(path: Path) -> None:
    """Write a file that only its owner can read. A failure leaves an earlier one in place."""
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        draft = Path(folder) / path.name
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
                _write(archive)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
