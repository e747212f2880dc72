"""Finding the rows that refer to rows that do not exist."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Exists, OuterRef, Q

from reldens_admin.engine.collation import fold
from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.rows import GameObject
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import content_tables, parent_of, references


def _dangling(model: type[Content], field: Reference[Any, Any]) -> dict[int, Row]:
    target: Any = field.related_model
    targets, key = target._base_manager.all(), field.target_field.attname
    missing = ~Q(Exists(targets.filter(**{key: OuterRef(field.attname)})))
    rows = model.rows(missing & ~Q(**{field.attname: None}) if field.blank else missing)
    # With nothing to compare against, the table was most likely left out of the pull.
    if not rows or not targets.exists():
        return {}
    if field.target_field.primary_key:
        return rows
    # MySQL matches a text key in any letter case.
    spellings = set(map(fold, targets.values_list(key, flat=True)))
    return {
        pk: row for pk, row in rows.items() if fold(row[str(field.column)] or "") not in spellings
    }


def _object_id(table: str, row: Row, broken: Reference[Any, Any]) -> int | None:
    """The object on whose page the row can be put right."""
    if table == GameObject.table:
        return int(row["id"])
    parent = parent_of(table)
    if (
        parent
        and parent is not broken
        and parent.related_model is content_tables()[GameObject.table]
    ):
        return row[str(parent.column)]  # type: ignore[no-any-return]
    return None


def broken_links() -> Iterator[BrokenLink]:
    for table, model in content_tables().items():
        for field in references(model):
            column, target = str(field.column), str(field.target_field.model._meta.verbose_name)
            for pk, row in _dangling(model, field).items():
                yield BrokenLink(
                    table, pk, column, row[column], target, _object_id(table, row, field)
                )
