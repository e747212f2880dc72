import json
import zlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection

from reldens_admin.team.backup import layout
from reldens_admin.team.backup.upgrading import upgraded
from reldens_admin.team.roles import update_roles
from reldens_admin.workspace import storage, tables
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.files import blob_path

#: Gives a table's rows as lines of JSON, with the values of these columns.
Lines = Callable[[str, list[str]], Iterable[bytes]]


def _restore_files(archive: ZipFile) -> None:
    for name in archive.namelist():
        if name.startswith(layout.FILES):
            content = archive.read(name)
            storage.write_atomically(blob_path(storage.digest_of(content)), content)
        elif name.startswith(layout.REPLACED) and not name.endswith("/"):
            _, *parts = PurePosixPath(name.replace("\\", "/")).parts
            if ".." in parts:
                raise ValueError(name)
            # One that is there already may be the only copy of some other file.
            if not (path := layout.replaced_folder().joinpath(*parts)).exists():
                storage.write_atomically(path, archive.read(name))


def _restore_tables(lines: Lines) -> None:
    # Foreign keys are checked at the commit, so the order does not matter.
    tables.empty(Session)
    columns = layout.columns_by_table()
    for model in layout.saved_models():
        tables.empty(model)
        for line in lines(table := model._meta.db_table, columns[table]):
            tables.insert_many(model, columns[table], json.loads(line))
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), layout.saved_models()):
            cursor.execute(statement)


def restore(path: Path, *, replace: bool) -> None:
    try:
        with ZipFile(path) as archive, Workspace.locked() as workspace:
            schema = archive.read(layout.SCHEMA).decode()
            if not (replace or workspace.is_empty):
                raise UserError("The workspace holds a game. To overwrite it, add --replace.")
            if schema == layout.schema():
                _restore_tables(lambda table, _: archive.open(layout.TABLES + table))
            else:
                with upgraded(archive, json.loads(schema)) as database:
                    _restore_tables(partial(layout.lines, database))
                # The models that have come since have no permissions yet.
                ContentType.objects.clear_cache()
                update_roles()
            _restore_files(archive)
    except (BadZipFile, KeyError, TypeError, ValueError, zlib.error):
        raise UserError(f"{path} is not a backup, or is damaged. Nothing was restored.") from None
