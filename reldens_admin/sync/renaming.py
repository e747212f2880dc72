"""Rows that took a new key, and the edits that followed from that."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from reldens_admin.sync import rows
from reldens_admin.workspace.changes import Change, Key
from reldens_admin.workspace.graph import links_from, row_links
from reldens_admin.workspace.links import Link

#: By a table and one of its columns: the renamed rows' changes, under their old keys.
Renames = Mapping[tuple[str, str], Mapping[Any, Change]]


def renames(changes: Iterable[Change]) -> Renames:
    found: dict[tuple[str, str], dict[Any, Change]] = defaultdict(dict)
    for change in changes:
        if change.before and change.after:
            for column in rows.naming_columns(change.table).intersection(change.columns):
                found[change.table, column][change.before[column]] = change
    return dict(found)


def _renames_named(link: Link, change: Change, found: Renames) -> dict[Any, Change]:
    theirs = found.get((link.target.table, link.target_column), {})
    return {old: theirs[old] for old in link.values(change.rows[0]) if old in theirs}


def followed(change: Change, found: Renames) -> Key | None:
    """The one renamed row whose new key is all that this change is about."""
    if not (found and change.before and change.after):
        return None
    row = dict(change.before)
    leaders: set[Key] = set()
    for link in row_links(links_from(change.table)):
        if named := _renames_named(link, change, found):
            new = {old: leader.rows[-1][link.target_column] for old, leader in named.items()}
            row[link.column] = link.rewritten(row, new)
            leaders.update(leader.key for leader in named.values())
    is_renamed = not rows.naming_columns(change.table).isdisjoint(change.columns)
    return leaders.pop() if len(leaders) == 1 and row == change.after and not is_renamed else None
