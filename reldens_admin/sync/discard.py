"""Dropping pending changes. It is an action like any other, so it can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from reldens_admin.panel.history.entries import describe
from reldens_admin.sync import pending, rows
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.workspace.actions import Draft, action, apply
from reldens_admin.workspace.changes import Change, Key, combine, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import ChangedSince, Refused, UserError
from reldens_admin.workspace.graph import links_from, redirected, row_links
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.usage import paths_in_use


def _with_dependants(first: Key, changes: Sequence[Change]) -> list[Change]:
    """A new row takes what has come to name it. A deleted one comes back with what it held."""
    known = rows.by_key(changes)
    gained: dict[rows.Handle, Key] = {}
    lost: dict[rows.Handle, Key] = {}
    for key, change in known.items():
        before, after = (rows.handles(change.table, row) for row in (change.before, change.after))
        gained |= dict.fromkeys(after - before, key)
        lost |= dict.fromkeys(before - after, key)
    used_by, held, needs = defaultdict(list), defaultdict(list), defaultdict(list)
    for key, change in known.items():
        links = row_links(links_from(change.table))
        for target in filter(None, map(gained.get, rows.named(links, change.after))):
            if known[target].before is None:
                used_by[target].append(key)
        for target in filter(None, map(lost.get, rows.named(links, change.before))):
            if known[target].after is None:
                needs[key].append(target)
                if change.after is None:
                    held[target].append(key)
    for handle in lost.keys() & gained.keys():  # A row gets its key back from the one that took it.
        needs[lost[handle]].append(gained[handle])
    for old, new in renumbered(changes):
        needs[old.key].append(new.key)
        used_by[new.key].append(old.key)
    chosen, queue = set(), [first]
    while queue:
        if (key := queue.pop()) not in chosen:
            chosen.add(key)
            # An exit between two deleted rooms comes back only with both.
            parts = (part for part in held[key] if chosen.issuperset(needs[part]))
            queue += [*used_by[key], *needs[key], *parts]
    return [change for key, change in known.items() if key in chosen]


def _new_keys(changes: Iterable[Change]) -> dict[tuple[str, str], dict[Any, Any]]:
    found: dict[tuple[str, str], dict[Any, Any]] = defaultdict(dict)
    for change in changes:
        for column in rows.naming_columns(change.table).intersection(change.columns):
            if change.before and change.after:
                found[change.table, column][change.before[column]] = change.after[column]
    return found


def _reversal(dropped: Sequence[Change], changes: Sequence[Change]) -> list[Change]:
    """The dropped changes in reverse. Every row goes on naming a renamed one by its present key."""
    keys = {change.key for change in dropped}
    kept = [change for change in changes if change.key not in keys]
    staying, reverted = _new_keys(kept), _new_keys(rows.undone(dropped))
    return combine(
        [
            *(
                Change(*c.key, c.after, c.before and redirected(c.table, c.before, staying))
                for c in dropped
            ),
            *(
                Change(*c.key, c.after, redirected(c.table, c.after, reverted))
                for c in kept
                if c.after
            ),
        ]
    )


def _drop_with_files(dropped: Sequence[Change], changes: Sequence[Change]) -> list[Change]:
    """A top-level row takes along the new files that nothing uses without it, and gets back the
    deleted files that it needs.
    """
    has_files = any(change.table == FILES for change in changes)
    follows = has_files and any(parent_of(change.table) is None for change in dropped)
    used = paths_in_use() if follows else set()
    if not (reversal := _reversal(dropped, changes)):
        raise UserError("That change only follows another row's new key. Discard that one.")
    apply(reversal)
    now_used = paths_in_use() if follows else set()
    files = [
        change
        for change in changes
        if change.table == FILES and len(change.rows) == 1 and change not in dropped
        if change.rows[0]["path"].lower() in (used - now_used if change.after else now_used - used)
    ]
    apply(rows.undone(files))
    return [*dropped, *files]


def _refuse_new_errors(draft: Draft) -> None:
    """Going back may bring back an error that the game has, but no other."""
    caused = {problem.identity for problem in draft.check.errors}
    unpublished = ChangeCheck(pending.unpublished()).errors if caused else []
    if new := [problem for problem in unpublished if problem.identity in caused]:
        raise Refused(new)


def discard(only: Key | None, *, author: object, seen: str | None = None) -> list[Change]:
    """Drop one pending change with those that depend on it, or all. Returns what was dropped.

    `seen` is the fingerprint of all the pending changes, as a page showed them.
    """
    with action("Discard all changes", author=author, guarded=False) as draft:
        changes = pending.changes()
        if seen not in (None, fingerprint(changes)):
            raise ChangedSince
        if only is None:
            apply(rows.undone(changes))
            return changes
        if (change := rows.by_key(changes).get(only)) is None:
            raise UserError("That change is no longer pending.")
        (entry,) = describe([change])
        draft.label = f"Discard the change to “{entry.row}”"
        dropped = _drop_with_files(_with_dependants(only, changes), changes)
        _refuse_new_errors(draft)
        return dropped
