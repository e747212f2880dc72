"""Copying a row with all that belongs to it. It needs an open action."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import redirected
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.names import Keys
from reldens_admin.workspace.ownership import family
from reldens_admin.workspace.record_checks import Judge
from reldens_admin.workspace.renames import copy_implied_files
from reldens_admin.workspace.table_checks import check_changed_rows

#: Each new row, by the table and the id of its original.
Copies = dict[Key, Any]


def with_parts(whole: Content) -> list[Any]:
    """The row, read afresh, and then all that belongs to it."""
    return [
        row
        for model, lookup in family(type(whole)).items()
        for row in model._base_manager.filter(**{lookup: whole.pk}).order_by("pk")
    ]


def _assign(row: Content, values: Row) -> None:
    for column, field in row.columns().items():
        if not field.primary_key:
            setattr(row, field.attname, values[column])


def redirect(rows: Iterable[Content], model: type[Content], column: str, new: Row) -> None:
    """Make these unsaved rows name the new keys, in this column of a model, for the old."""
    for row in rows:
        _assign(row, redirected(row.table, row.to_row(), {(model.table, column): new}))


def save_as_new(rows: Iterable[Content]) -> Copies:
    """Save rows, parents first, under new ids. The ids that they hold of each other follow."""
    new_ids: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
    copies: Copies = {}
    originals: dict[Key, Row] = {}
    for row in rows:
        key = row.table, row.pk
        defaults = {column: row.columns()[column].get_default() for column in row.runtime_columns}
        copies[key], originals[key] = row, row.to_row() | defaults
        _assign(row, redirected(row.table, originals[key], new_ids))
        row.pk, row._state.adding = None, True
        row.save()
        new_ids[row.table, str(row._meta.pk.column)][key[1]] = row.pk
    # A row may hold its own id, or that of a row that was saved after it.
    for key, row in copies.items():
        saved = row.to_row()
        _assign(row, redirected(row.table, originals[key], new_ids))
        if row.to_row() != saved:
            row.save()
    return copies


def duplicate(original: Content) -> Content:
    """A copy with a free key, its own parts, and its own copy of each file that the key implies."""
    rows = with_parts(original)
    copy: Content = rows[0]
    originals = [Change(row.table, row.pk, None, row.to_row()) for row in rows]
    for column in {key[-1] for key in (copy.natural_key, *copy.unique_keys) if key}:
        name = copy.columns()[column].attname
        if isinstance(old := getattr(copy, name), str) and not copy.columns()[column].is_relation:
            taken = type(copy)._base_manager.values_list(name, flat=True)
            setattr(copy, name, new := Keys(taken).claim(old))
            redirect(rows, type(copy), column, {old: new})
    copies, draft = save_as_new(rows), current_draft()
    inherited = check_changed_rows(originals, draft.workspace.version)
    for problem in inherited + Judge(draft.workspace).check_rows(copies):
        draft.excused.add(
            replace(problem, row_id=copies[problem.table, problem.row_id].pk).identity
        )
    copy_implied_files(copy.table, original.to_row(), copy.to_row())
    return copy
