"""Which row a row belongs to, at any depth."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import content_tables, ids_by_table, references


@cache
def parent_of(table: str) -> Reference[Any, Any] | None:
    """The reference from a table's rows to the rows that they belong to."""
    model = content_tables().get(table)
    if model is None:
        return None
    return next((field for field in references(model) if field.name == model.parent_field), None)


def is_part(model: type[Content]) -> bool:
    """True for a child that has no name of its own, and so is edited on its parent's page."""
    parent = parent_of(model.table)
    return parent is not None and parent.column in model.natural_key


def children_of(model: type[Content]) -> list[type[Content]]:
    return [
        child
        for table, child in content_tables().items()
        if (parent := parent_of(table)) and parent.related_model is model
    ]


@cache
def family(whole: type[Content]) -> dict[type[Content], str]:
    """The model and all below it, parents first, each with its look-up of the whole's id."""
    lookups = {whole: "pk"}
    for table, model in content_tables().items():
        parent: Any = parent_of(table)
        if parent and parent.related_model in lookups:
            lookups[model] = f"{parent.name}__{lookups[parent.related_model]}"
    return lookups


def parent_key(table: str, row: Row) -> Key | None:
    parent: Any = parent_of(table)
    if parent is None or row[parent.column] is None:
        return None
    return parent.related_model.table, row[parent.column]


class Owners:
    """The rows above some changed rows, as the changes leave them, or else as they are stored."""

    def __init__(self, changes: Iterable[Change]) -> None:
        changes = list(changes)
        self._parents = {
            change.key: parent_key(change.table, change.rows[-1]) for change in changes
        }
        wanted = {parent_key(change.table, row) for change in changes for row in change.rows}
        while unknown := {key for key in wanted if key and key not in self._parents}:
            self._parents |= dict.fromkeys(unknown)
            for table, ids in ids_by_table(key for key in unknown if parent_of(key[0])):
                parent: Any = parent_of(table)
                stored = content_tables()[table]._base_manager.filter(pk__in=ids)
                for pk, parent_id in stored.values_list("pk", parent.attname):
                    self._parents[table, pk] = parent_key(table, {parent.column: parent_id})
            wanted = {self._parents[key] for key in unknown}

    def above(self, table: str, row: Row) -> list[Key]:
        """Its parent, that one's parent, and so on."""
        found = []
        key = parent_key(table, row)
        while key:
            found.append(key)
            key = self._parents[key]
        return found
