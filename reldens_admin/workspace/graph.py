"""Every link between the tables, as their models declare them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.links import FileLink, ForeignKey, Link
from reldens_admin.workspace.models import Table, Tracked
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.tables import all_tables, batched, references


@cache
def links_from(table: str) -> list[Link]:
    model = all_tables()[table]
    return [link.bound_to(model) for link in (*map(ForeignKey, references(model)), *model.mentions)]


@cache
def all_links() -> list[Link]:
    return [link for table in all_tables() for link in links_from(table)]


@cache
def links_to(table: str) -> list[Link]:
    return [link for link in all_links() if link.target.table == table]


def row_links(links: Iterable[Link]) -> list[Link]:
    """Those by which one editable row needs another. Files come and go by rules of their own."""
    return [
        link
        for link in links
        if link.is_use and not isinstance(link, FileLink)
        if issubclass(link.source, Tracked) and issubclass(link.target, Tracked)
    ]


def redirected(table: str, row: Row, new: Mapping[tuple[str, str], Mapping[Any, Any]]) -> Row:
    """The row, naming the new ids or keys. Those are given by the target's table and column."""
    result = dict(row)
    for link in links_from(table):
        if values := new.get((link.target.table, link.target_column)):
            result[link.column] = link.rewritten(row | {link.column: result[link.column]}, values)
    return result


@dataclass(frozen=True)
class Use:
    """The rows that name some others through one link."""

    link: Link
    ids: list[int]


def _values_of(link: Link, ids: Collection[int]) -> Collection[Any]:
    if link.is_by_id:
        return ids
    name = link.target.columns()[link.target_column].attname
    values = link.target._base_manager.values_list(name, flat=True)
    return [value for some in batched(list(ids)) for value in values.filter(pk__in=some)]


def uses_through(links: Iterable[Link], ids: Collection[int]) -> Iterator[Use]:
    """What names the rows with these ids, in the table that the links lead to."""
    for link in links:
        if link.is_use and (found := link.ids_naming(_values_of(link, ids))):
            yield Use(link, found)


def uses_of(row: Table) -> list[Use]:
    """What names the row, apart from the rows that belong to it."""
    values = row.to_row()
    found = (
        Use(link, link.ids_naming([values[link.target_column]]))
        for link in links_to(row.table)
        if link.is_use and link.field is not parent_of(link.source.table)
    )
    return [use for use in found if use.ids]
