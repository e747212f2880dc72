"""The order of rows in a file: by key, except where the order of their ids is content."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, TypeVar

from reldens_admin.engine.collation import fold
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.tables import content_tables

_T = TypeVar("_T")


def _sortable(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return 3, *map(_sortable, value)
    if isinstance(value, str):
        return 2, fold(value)
    return (0,) if value is None else (1, value)


def in_slots(items: Iterable[_T], groups: Sequence[Hashable], slots: Iterable[int]) -> list[_T]:
    """The items in the order that `slots` gives, but with those of each group still in theirs."""
    members = defaultdict(list)
    for item, group in zip(items, groups, strict=True):
        members[group].append(item)
    queues = {group: iter(found) for group, found in members.items()}
    return [next(queues[groups[slot]]) for slot in slots]


def arranged(table: str, siblings: dict[int, Row]) -> list[int]:
    """The ids of portable rows, which are given in id order, as a file lists them."""
    ids, rows, model = list(siblings), list(siblings.values()), content_tables()[table]
    if len(ids) == 1:
        return ids
    keys = [[_sortable(row[column]) for column in key_columns(table)] for row in rows]
    by_key = sorted(range(len(ids)), key=keys.__getitem__)
    return in_slots(ids, model.order_groups(rows) if model.order_matters else ids, by_key)
