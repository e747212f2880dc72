"""Rows that a merge would delete, and that the game has changed or built on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.text import Truncator

from reldens_admin.sync import rows
from reldens_admin.sync.merge.conflicts import Conflict, Side
from reldens_admin.sync.merge.outcome import Outcome
from reldens_admin.sync.rows import Handle
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.graph import links_to, row_links
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.links import Link
from reldens_admin.workspace.tables import content_tables


def _gone(outcome: Outcome) -> dict[Handle, Key]:
    """The rows that go, by each id or key that no other row takes over."""
    going = (key for key, row in outcome.result.items() if row is None)
    gone = {handle: key for key in going for handle in rows.handles(key[0], outcome.any_form(key))}
    for key, row in outcome.result.items() if gone else ():
        for handle in rows.handles(key[0], row):
            gone.pop(handle, None)
    return gone


def _users(outcome: Outcome) -> Iterator[tuple[Key, Row, Link, Key]]:
    """Each row that names one that goes: the row, how it names it, and the row that goes."""
    gone = _gone(outcome)
    values: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for (table, column, _), key in gone.items():
        values[table, column].append(outcome.any_form(key)[column])
    for (table, column), lost in values.items():
        for link in row_links(links_to(table)):
            if link.target_column == column and link.source.table in content_tables():
                for key, row, value in list(outcome.rows_naming(link, lost)):
                    is_needed = link in rows.needing_links(key[0])
                    if is_needed or not outcome.still_names(key, link, value):
                        yield key, row, link, gone[rows.handle(table, column, value)]


def _roots(outcome: Outcome, key: Key, gone: Mapping[Handle, Key], *path: Key) -> set[Key]:
    """The rows whose deletion took this row with it, or else the row itself."""
    named = rows.named(rows.foreign_keys(key[0]), outcome.theirs[key])
    owners = (owner for h in named if (owner := gone.get(h)) and owner not in (key, *path))
    return {root for owner in owners for root in _roots(outcome, owner, gone, key, *path)} or {key}


def _conflict(outcome: Outcome, root: Key, needers: set[Key]) -> Conflict:
    others = [outcome.name(key) for key in sorted(needers - {root})]
    what = f"changed or added {Truncator(', '.join(others)).chars(300)}" if others else "changed it"
    return Conflict(
        f"{outcome.name(root)}: the workspace deleted it, and the game {what}.",
        f"{outcome.name(root)}: the game {what}.",
        costs={
            Side.OURS: "It is deleted, with all that it holds or that needs it.",
            Side.THEIRS: "It stays.",
        },
    )


def settle(outcome: Outcome) -> None:
    """A row is kept or deleted whole, with all that belongs to it."""
    gone = _gone(outcome)
    roots = {key: _roots(outcome, key, gone) for key, row in outcome.result.items() if row is None}
    edited = (
        key
        for key in roots
        if rows.content(key[0], outcome.theirs[key])
        != rows.content(key[0], outcome.wanted[key].rows[0])
    )
    needers = defaultdict(set)
    for key, needed in [*((k, k) for k in edited), *((u[0], u[3]) for u in _users(outcome))]:
        for root in roots[needed]:
            needers[root].add(key)
    conflicts = {root: _conflict(outcome, root, needers[root]) for root in sorted(needers)}
    kept = {root for root in conflicts if outcome.target.ask(conflicts[root]) is not Side.OURS}
    for key in (key for key in roots if roots[key] <= kept):
        del outcome.result[key]


def prune(outcome: Outcome) -> None:
    """A row that needs one that goes goes back to the game's values, does without, or goes too."""
    is_moving = True
    while is_moving:
        is_moving = False
        for key, row, link, _ in _users(outcome):
            if outcome.row(key) == row:
                outcome.result[key] = left = _without(link, row, outcome.theirs.get(key))
                is_moving |= left != row


def _without(link: Link, row: Row, theirs: Row | None) -> Row | None:
    table, column = link.source.table, link.column
    if theirs and theirs[column] != row[column] and link in rows.needing_links(table):
        return row | {each: theirs[each] for each in rows.place_of(table, column)}
    if not link.is_foreign_key:
        return row  # The rules say what is wrong with it.
    is_optional = link.field.blank and not getattr(link, "cascades", False)
    return row | {column: None} if is_optional and column not in key_columns(table) else None
