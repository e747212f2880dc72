"""Dropping pending changes. It is an action like any other, so it can be undone."""

from collections import defaultdict
from collections.abc import Sequence

from reldens_admin.sync import pending, rows
from reldens_admin.sync.rows import Key
from reldens_admin.workspace.actions import action, apply
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import UserError


def _with_dependants(first: Key, changes: Sequence[Change]) -> list[Change]:
    """A new room takes what was put in it. A deleted one comes back with what it held."""
    known = rows.by_key(changes)
    used_by, held, needs = defaultdict(list), defaultdict(list), defaultdict(list)
    for key, change in known.items():
        for target in rows.targets(change.table, change.after) if change.after else ():
            if target in known and known[target].before is None:
                used_by[target].append(key)
        for target in rows.targets(change.table, change.before) if change.before else ():
            if target in known and known[target].after is None:
                needs[key].append(target)
                if change.after is None:
                    held[target].append(key)
    chosen, queue = set(), [first]
    while queue:
        if (key := queue.pop()) not in chosen:
            chosen.add(key)
            # An exit between two deleted rooms comes back only with both.
            parts = (part for part in held[key] if chosen.issuperset(needs[part]))
            queue += [*used_by[key], *needs[key], *parts]
    return [change for key, change in known.items() if key in chosen]


def discard(only: Key | None, *, author: object) -> list[Change]:
    """Drop one pending change with those that depend on it, or all. Returns what was dropped."""
    with action("Discard all changes", author=author, guarded=False) as draft:
        changes = pending.changes()
        if only is not None:
            change = rows.by_key(changes).get(only)
            if change is None:
                raise UserError("That change is no longer pending.")
            draft.label = f"Discard the change to {rows.describe(change.table, change.rows[0])}"
            changes = _with_dependants(only, changes)
        apply(rows.undone(changes))
    return changes
