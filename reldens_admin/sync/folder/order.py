"""The order of rows in a file: by key, except where the order of their ids is content."""

from collections import defaultdict, deque
from collections.abc import Hashable
from typing import Any

from reldens_admin.engine.collation import fold
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.tables import content_tables


def _sortable(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return 3, *map(_sortable, value)
    if isinstance(value, str):
        return 2, fold(value)
    return (0,) if value is None else (1, value)


def arranged(table: str, siblings: dict[int, Row]) -> list[int]:
    """The ids of portable rows, which are given in id order, as a file lists them."""
    ids, rows, model = list(siblings), list(siblings.values()), content_tables()[table]
    if len(ids) == 1:
        return ids
    keys = [[_sortable(row[column]) for column in key_columns(table)] for row in rows]
    by_key = sorted(range(len(ids)), key=keys.__getitem__)
    if not model.order_matters:
        return [ids[place] for place in by_key]
    # Each group gets the places that its keys sort to, and fills them in id order.
    groups = model.order_groups(rows)
    members: dict[Hashable, deque[int]] = defaultdict(deque)
    for pk, group in zip(ids, groups, strict=True):
        members[group].append(pk)
    return [members[groups[place]].popleft() for place in by_key]
