"""Dropping pending changes. It is an action like any other, so it can be undone."""

from collections import defaultdict
from collections.abc import Sequence

from reldens_admin.panel.history.entries import describe
from reldens_admin.sync import pending, rows
from reldens_admin.sync.renumbering import renumbered
from reldens_admin.sync.rows import Key
from reldens_admin.workspace.actions import Draft, action, apply
from reldens_admin.workspace.changes import Change, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import ChangedSince, Refused, UserError
from reldens_admin.workspace.loader import FILES, load_game
from reldens_admin.workspace.usage import file_users, settings_naming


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
    for old, new in renumbered(changes):
        needs[rows.key_of(old)].append(rows.key_of(new))
        used_by[rows.key_of(new)].append(rows.key_of(old))
    chosen, queue = set(), [first]
    while queue:
        if (key := queue.pop()) not in chosen:
            chosen.add(key)
            # An exit between two deleted rooms comes back only with both.
            parts = (part for part in held[key] if chosen.issuperset(needs[part]))
            queue += [*used_by[key], *needs[key], *parts]
    return [change for key, change in known.items() if key in chosen]


def _drop_with_files(dropped: Sequence[Change], changes: Sequence[Change]) -> list[Change]:
    """A change to a room also takes the new files that nothing uses without it."""
    new = {c.rows[0]["path"]: c for c in changes if c.table == FILES and c.before is None}
    has_room = any(change.table == rows.ROOMS for change in dropped)
    used = file_users(load_game()) if new and has_room else {}
    apply(rows.undone(dropped))
    game = load_game()
    unused = used and used.keys() - file_users(game).keys()
    files = [
        c for path, c in new.items() if path.lower() in unused and not settings_naming(path, game)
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
