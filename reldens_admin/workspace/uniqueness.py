"""Refusing the duplicates that the game's database would refuse."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

from django.utils.text import get_text_list

from reldens_admin.engine.collation import fold
from reldens_admin.engine.problems import Problem, Severity
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.models import Table
from reldens_admin.workspace.tables import all_tables

_FOLDING = " The game ignores case, accents and trailing spaces."


def folded(values: Iterable[Any]) -> tuple[Hashable, ...] | None:
    """A unique key as MySQL compares it. None if a NULL lets it escape."""
    key = tuple(fold(value) if isinstance(value, str) else value for value in values)
    return None if None in key else key


def _taken(model: type[Table], key: tuple[str, ...], rows: Sequence[Row]) -> Counter[Hashable]:
    names = {column: model.columns()[column].attname for column in key}
    # Only Python can fold text, so the database narrows the search by the numbers.
    numbers = {
        f"{name}__in": {row[column] for row in rows}
        for column, name in names.items()
        if not isinstance(rows[0][column], str)
    }
    found = list(model._base_manager.filter(**numbers).order_by().values_list(*names.values()))
    for place, column in enumerate(key):
        if isinstance(rows[0][column], str):
            wanted = {fold(row[column] or "") for row in rows}
            found = [values for values in found if fold(values[place] or "") in wanted]
    return Counter(map(folded, found))


def duplicates(changes: Sequence[Change]) -> Iterator[Problem]:
    """The unique keys that these changes, already saved, have broken."""
    touched: dict[tuple[str, tuple[str, ...]], dict[int, Row]] = defaultdict(dict)
    for change in changes:
        for key in all_tables()[change.table].unique_keys:
            if change.after and set(key) & set(change.columns):
                touched[change.table, key][change.row_id] = change.after
    for (table, key), rows in touched.items():
        model = all_tables()[table]
        taken = _taken(model, key, list(rows.values()))
        labels = get_text_list([str(model.columns()[c].verbose_name) for c in key], "and")
        for pk, row in rows.items():
            value = folded(row[column] for column in key)
            if value and taken[value] > 1:
                yield Problem(
                    rule="duplicate",
                    severity=Severity.ERROR,
                    room_id=None,
                    object_id=None,
                    table=table,
                    row_id=pk,
                    column=key[-1],
                    key="",
                    message=f"Another {model._meta.verbose_name} has this {labels} "
                    f"({row[key[-1]]}).",
                    fix="Choose another." + _FOLDING * isinstance(row[key[-1]], str),
                )
