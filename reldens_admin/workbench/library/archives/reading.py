"""Opening an archive that may come from anywhere. Nothing in it is unpacked to disk by its name."""

import json
import unicodedata
import zipfile
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import models

from reldens_admin.engine import js
from reldens_admin.workbench.library.archives import layout
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.ownership import family
from reldens_admin.workspace.storage import check_size
from reldens_admin.workspace.zips import read_member, unzipping
from rooms.models import Room


def _spelling(path: str) -> str:
    """The same for a path however the zip was packed again, on whichever system."""
    return unicodedata.normalize("NFC", path).replace("\\", "/").lower()


def _invalid(reason: str) -> UserError:
    return UserError(js.printable(f"The archive's {layout.MANIFEST} {reason}."))


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        check_size("The archive", file.seek(0, 2), layout.MAX_ZIP_BYTES)
        with unzipping("The file"):
            self._zip = zipfile.ZipFile(file)
        entries = [entry for entry in self._zip.infolist() if not entry.filename.endswith("/")]
        if len(entries) > layout.MAX_FILES:
            raise UserError(f"The archive has more than {layout.MAX_FILES:,} files.")
        expanded = sum(entry.file_size for entry in entries)
        check_size("The archive, unpacked,", expanded, layout.MAX_EXPANDED_BYTES)
        self._entries = {_spelling(entry.filename): entry for entry in entries}
        manifests = [path for path in self._entries if f"/{path}".endswith(f"/{layout.MANIFEST}")]
        self._folder = min(manifests, key=len, default="").removesuffix(layout.MANIFEST)
        manifest = _manifest(self._read(layout.MANIFEST))
        self.version = js.printable(str(manifest.get("reldens")))
        #: Parents first, with references spelt as keys.
        self.tables = _tables(manifest.get("tables"))

    def asset(self, path: str) -> bytes | None:
        return self._read(layout.ASSETS + path)

    def _read(self, path: str) -> bytes | None:
        if (entry := self._entries.get(self._folder + _spelling(path))) is None:
            return None
        check_size(path, entry.file_size)
        return read_member(self._zip, entry, entry.file_size)


def _manifest(content: bytes | None) -> js.JsonObject:
    if content is None:
        raise UserError(f"The zip has no {layout.MANIFEST}. Use one made by a room's Download.")
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise _invalid(f"is not valid JSON ({error})") from None
    if not isinstance(manifest, dict) or type(manifest.get("format")) is not int:
        raise _invalid("has no format number")
    if manifest["format"] != layout.FORMAT:
        raise _invalid(
            f"is in format {manifest['format']}, and this Reldens Admin reads format "
            f"{layout.FORMAT}. Use the same release on both sides"
        )
    return manifest


def _tables(tables: js.Json) -> dict[type[Content], list[Row]]:
    known = {model.table: model for model in family(Room)}
    if not isinstance(tables, dict) or not all(isinstance(rows, list) for rows in tables.values()):
        raise _invalid("has no usable tables")
    if unknown := tables.keys() - known:
        raise _invalid(f"has a table that is no part of a room, {min(unknown)[:80]}")
    if sum(map(len, tables.values())) > layout.MAX_ROWS:
        raise _invalid(f"has more than {layout.MAX_ROWS:,} rows")
    if len(tables.get(Room.table, ())) != 1:
        raise _invalid("must hold exactly one room")
    return {model: _rows(model, tables.get(table, [])) for table, model in known.items()}


def _rows(model: type[Content], rows: list[js.Json]) -> list[Row]:
    table, columns = model.table, model.columns()
    for row in rows:
        if not isinstance(row, dict) or row.keys() != columns.keys():
            raise _invalid(f"has a row of {table} whose columns are not {', '.join(columns)}")
        for column, field in columns.items():
            if not _fits(field, row[column]):
                raise _invalid(f"has an unusable value in {table}.{column}")
    if len({row[str(model._meta.pk.column)] for row in rows}) < len(rows):
        raise _invalid(f"has two rows of {table} with one id")
    return rows


def _fits(field: "models.Field[Any, Any]", value: js.Json) -> bool:
    """Whether the column could hold the value. What it means is for the rules to judge."""
    if value is None:
        return field.null
    if isinstance(value, str) and js.printable(value) != value:
        return False
    if isinstance(field, Reference):
        return type(value) in (int, str)
    if type(value) is not (int if isinstance(field, models.IntegerField) else str):
        return False
    try:
        field.run_validators(value)
    except ValidationError:
        return False
    return True
