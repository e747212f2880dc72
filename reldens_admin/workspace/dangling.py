"""Finding the rows that name rows that do not exist."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.links import Link, NeedsFile
from reldens_admin.workspace.tables import batched


class Dangling(NamedTuple):
    link: Link
    row_id: int
    row: Row
    #: None where a required reference is empty.
    value: Any


def _held(link: Link, values: set[Any], changes: Sequence[Change]) -> set[Hashable]:
    """At least those of these values that the target has, once these changes are made to it."""
    changed = {change.row_id for change in changes}
    name = link.target.columns()[link.target_column].attname
    pages = [link.targets().values_list("pk", name)]
    if link.is_by_id or isinstance(link, NeedsFile):  # Other text is compared as only Python can.
        pages = [pages[0].filter(**{f"{name}__in": some}) for some in batched(list(values))]
    held = [value for page in pages for pk, value in page if pk not in changed]
    held += [change.after[link.target_column] for change in changes if change.after]
    return set(map(link.comparable, held))


def _among(link: Link, rows: Mapping[int, Row], theirs: Sequence[Change] = ()) -> list[Dangling]:
    named = [Dangling(link, pk, row, v) for pk, row in rows.items() for v in link.values(row)]
    held = _held(link, {each.value for each in named}, theirs) if named else set()
    missing = [each for each in named if link.comparable(each.value) not in held]
    if link.is_foreign_key and not link.field.blank:
        missing += [Dangling(link, pk, r, None) for pk, r in rows.items() if r[link.column] is None]
    return missing


def dangling_now(link: Link, **lookups: Any) -> list[Dangling]:
    return _among(link, link.source.rows(link.suspects(), **lookups))


def lost_values(link: Link, changes: Iterable[Change]) -> set[Any]:
    """The ids or keys that these changes take from rows of the link's target."""
    column = link.target_column
    own = (change for change in changes if change.table == link.target.table)
    return {change.before[column] for change in own if change.before and column in change.columns}


def dangling_after(changes: Sequence[Change], links: Iterable[Link]) -> Iterator[Dangling]:
    """Those that the changes make, or leave with no target, whether or not they are saved."""
    by_table = defaultdict(list)
    for change in changes:
        by_table[change.table].append(change)
    for link in links:
        theirs = by_table[link.target.table]
        lost = lost_values(link, theirs)
        rows = link.rows_naming(lost)
        for change in by_table[link.source.table]:
            rows.pop(change.row_id, None)
            if change.after and (lost or not link.is_foreign_key or link.column in change.columns):
                rows[change.row_id] = change.after
        yield from _among(link, rows, theirs)
