"""Finding a row's edits, and naming them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import BigIntegerField, Q, prefetch_related_objects
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Edit, Tracked
from reldens_admin.workspace.ownership import children_of, parent_of
from reldens_admin.workspace.tables import content_tables, references, tracked_tables


def about(table: str, ids: Collection[int]) -> Q:
    """Selects the edits of these rows, and of whatever has ever been a part of them."""
    found = Q(table=table, row_id__in=ids)
    for model in children_of(content_tables()[table]) if table in content_tables() else ():
        field: Any = parent_of(model.table)
        stored = model._base_manager.filter(**{f"{field.attname}__in": ids})
        # A child that has left, or been deleted, is known only from its edit.
        former = Edit.objects.alias(
            parent=Cast(KT(f"before__{field.column}"), BigIntegerField())
        ).filter(table=model.table, parent__in=ids)
        below = {*stored.values_list("pk", flat=True), *former.values_list("row_id", flat=True)}
        found |= about(model.table, below)
    return found


@dataclass(frozen=True)
class Entry:
    """A change, with the row as it last was."""

    change: Change
    row: Tracked

    @property
    def verb(self) -> str:
        if self.change.before is None:
            return "Added"
        if self.change.after is None:
            return "Deleted"
        return "Renumbered" if self.row._meta.pk.column in self.change.columns else "Changed"

    @property
    def kind(self) -> str:
        return str(self.row._meta.verbose_name)

    @property
    def owner(self) -> Any:
        """The row that this one belongs to, unless that is gone."""
        field = parent_of(self.change.table)
        return field and getattr(self.row, field.name)


def describe(changes: Iterable[Change]) -> list[Entry]:
    """The rows that they refer to are fetched table by table, since names may need them."""
    entries = [Entry(c, tracked_tables()[c.table].from_row(c.rows[-1])) for c in changes]
    by_model = defaultdict(list)
    for entry in entries:
        by_model[type(entry.row)].append(entry.row)
    for model, rows in by_model.items():
        prefetch_related_objects(rows, *(field.name for field in references(model)))
    return entries
