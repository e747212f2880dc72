"""Finding the rows that refer to rows that do not exist."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q

from reldens_admin.engine.collation import fold
from reldens_admin.engine.game import BrokenLink
from reldens_admin.engine.rows import GameObject
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.fields import Reference
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import batched, content_tables, parent_of, references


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


def _link(table: str, pk: int, row: Row, field: Reference[Any, Any]) -> BrokenLink:
    column, target = str(field.column), str(field.target_field.model._meta.verbose_name)
    return BrokenLink(table, pk, column, row[column], target, _object_id(table, row, field))


def broken_links() -> Iterator[BrokenLink]:
    for table, model in content_tables().items():
        for field in references(model):
            yield from (_link(table, pk, row, field) for pk, row in _dangling(model, field).items())


def _comparable(value: object) -> object:
    return fold(value) if isinstance(value, str) else value


def _held(field: Reference[Any, Any], values: set[Any], changes: Sequence[Change]) -> set[object]:
    """Those of these values that a row of the target has, once these changes are made to it."""
    target: Any = field.related_model
    key, changed = field.target_field, {change.row_id for change in changes}
    stored = target._base_manager.values_list("pk", key.attname)
    pages = [stored]
    if key.primary_key:
        pages = [stored.filter(pk__in=ids) for ids in batched(list(values))]
    held = [value for page in pages for pk, value in page if pk not in changed]
    held += [change.after[key.column] for change in changes if change.after]
    return set(map(_comparable, held))


def links_broken_by(changes: Sequence[Change]) -> Iterator[BrokenLink]:
    """Those that the changes make, or leave with no target, whether or not they are saved."""
    by_table = defaultdict(list)
    for change in changes:
        by_table[change.table].append(change)
    for table, model in content_tables().items():
        for field in references(model):
            target: Any = field.related_model
            theirs = by_table[target._meta.db_table]
            rows = _suspects(model, field, by_table[table], theirs)
            if not rows:
                continue
            held = _held(field, {row[field.column] for row in rows.values()} - {None}, theirs)
            missing = [pk for pk, row in rows.items() if _comparable(row[field.column]) not in held]
            if missing and (theirs or target._base_manager.exists()):
                yield from (_link(table, pk, rows[pk], field) for pk in missing)


def _suspects(
    model: type[Content], field: Any, own: Sequence[Change], theirs: Sequence[Change]
) -> dict[int, Row]:
    """The rows whose reference has been set, and those whose target has lost its id or key."""
    key = field.target_field.column
    lost = [change.before[key] for change in theirs if change.before and key in change.columns]
    rows: dict[int, Row] = {}
    for values in batched(lost):
        rows |= model.rows(**{f"{field.attname}__in": values})
    for change in own:
        rows.pop(change.row_id, None)
        if change.after and (lost or field.column in change.columns):
            rows[change.row_id] = change.after
    return {pk: row for pk, row in rows.items() if not (field.blank and row[field.column] is None)}
