"""The columns of content tables that the panel does not model, such as a plugin's.

They are kept for one purpose: a row that is deleted and brought back returns with them.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from reldens_admin.sync.models import ExtraColumns
from reldens_admin.workspace.changes import Key
from reldens_admin.workspace.models import Content, Table
from reldens_admin.workspace.tables import ids_by_table

#: NULL, text, or bytes as {"hex": digits}.
Extra = str | dict[str, str] | None
#: A table's rows by id, each with its values by column.
Extras = dict[int, dict[str, Extra]]

#: The database sets these whenever a row is written.
_TIMESTAMPS = ("created_at", "updated_at")


def is_extra(model: type[Table], column: str) -> bool:
    known = (*map(str.lower, model.columns()), *_TIMESTAMPS)
    return issubclass(model, Content) and column.lower() not in known


def as_extra(value: object) -> Extra:
    if value is None:
        return None
    content = value if isinstance(value, bytes) else str(value).encode()
    with suppress(UnicodeError):
        if b"\0" not in content:
            return content.decode()
    return {"hex": content.hex()}


def add(found: Mapping[Key, Mapping[str, Extra]]) -> None:
    """Keep these for the rows that have none."""
    new = (ExtraColumns(table=key[0], row_id=key[1], values=found[key]) for key in found)
    ExtraColumns.objects.bulk_create(new, ignore_conflicts=True)


def fetch(keys: Iterable[Key]) -> dict[Key, dict[str, Extra]]:
    return {
        (table, row.row_id): row.values
        for table, ids in ids_by_table(keys)
        for row in ExtraColumns.objects.filter(table=table, row_id__in=ids)
    }
