"""A whole workspace as one zip file, which restores into SQLite or PostgreSQL alike."""

import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

from reldens_admin.workspace import storage, tables
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import GameFile, Workspace
from reldens_admin.workspace.models.files import blob_path

_SCHEMA = "schema.json"
_ROWS_A_LINE = 2_000


def _models() -> list[type[models.Model]]:
    found = apps.get_models(include_auto_created=True)
    return [model for model in found if model is not Session and not model._meta.proxy]


def _columns(model: type[models.Model]) -> list[str]:
    return [str(field.column) for field in model._meta.local_concrete_fields]


def _schema() -> str:
    migrations = sorted(MigrationLoader(None).graph.leaf_nodes())
    columns = {model._meta.db_table: _columns(model) for model in _models()}
    return json.dumps({"migrations": migrations, "tables": columns}, sort_keys=True)


def _as_text(moment: datetime) -> str:
    """In UTC with no zone, which both databases read."""
    return str(moment.replace(tzinfo=None))


def _lines(model: type[models.Model]) -> Iterator[bytes]:
    # Raw values: decoding JSON and encoding it again would be several times slower.
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        columns = ", ".join(map(quote, _columns(model)))
        cursor.execute(f"SELECT {columns} FROM {quote(model._meta.db_table)}")
        while rows := cursor.fetchmany(_ROWS_A_LINE):
            yield f"{json.dumps(rows, default=_as_text)}\n".encode()


def _check_files() -> None:
    """`DATABASE_URL` finds the rows from any folder, but the files are only in the right home."""
    for file in GameFile.objects.iterator():
        if not file.blob.exists():
            raise UserError(
                f"The content of {file.path} is not in {file.blob.parent}, so the backup would "
                "lack it. Set RELDENS_ADMIN_HOME to the panel's."
            )


def _write(archive: ZipFile) -> None:
    archive.writestr(_SCHEMA, _schema())
    with Workspace.locked():
        _check_files()
        for model in _models():
            with archive.open(f"tables/{model._meta.db_table}", "w", force_zip64=True) as member:
                member.writelines(_lines(model))
    # Files never change and are never deleted, so writers need not wait for these.
    for blob in blob_path("").glob("[0-9a-f]*"):
        archive.write(blob, f"files/{blob.name}")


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


def _restore_files(archive: ZipFile) -> None:
    for name in archive.namelist():
        if name.startswith("files/"):
            content = archive.read(name)
            storage.write_atomically(blob_path(storage.digest_of(content)), content)


def _restore_tables(archive: ZipFile) -> None:
    # Foreign keys are checked at the commit, so the order does not matter.
    tables.empty(Session)
    for model in _models():
        tables.empty(model)
        with archive.open(f"tables/{model._meta.db_table}") as member:
            for line in member:
                tables.insert_many(model, _columns(model), json.loads(line))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), _models()):
            cursor.execute(statement)


def restore(path: Path, *, replace: bool) -> None:
    try:
        with ZipFile(path) as archive, Workspace.locked() as workspace:
            if archive.read(_SCHEMA).decode() != _schema():
                raise UserError(
                    f"Another version of Reldens Admin made {path}. "
                    "Restore it with that version, then upgrade."
                )
            if not (replace or workspace.is_empty):
                raise UserError("The workspace holds a game. To overwrite it, add --replace.")
            _restore_files(archive)
            _restore_tables(archive)
    except (BadZipFile, KeyError, ValueError, zlib.error):
        raise UserError(f"{path} is not a backup, or is damaged. Nothing was restored.") from None
