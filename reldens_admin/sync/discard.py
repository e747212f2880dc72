"""Dropping pending changes. It is an action like any other, so it can be undone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from reldens_admin.panel.history.entries import describe
from reldens_admin.sync import dependencies, pending, rows, summary
from reldens_admin.sync.dependencies import Why
from reldens_admin.sync.renaming import renames
from reldens_admin.workspace.actions import Draft, action, apply
from reldens_admin.workspace.changes import Change, Key, combine, fingerprint
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import ChangedSince, Refused, UserError
from reldens_admin.workspace.graph import redirected
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.usage import paths_in_use


def _with_dependants(first: Iterable[Key], changes: Sequence[Change]) -> list[Change]:
    """A new row takes what has come to name it. A deleted one comes back with what it held."""
    used_by, held, needs = defaultdict(list), defaultdict(list), defaultdict(list)
    for change, needed, why in dependencies.needs([c for c in changes if c.table != FILES]):
        if why is Why.IS_USED and needed.before is None:
            used_by[needed.key].append(change.key)
        elif why is Why.LETS_GO and change.after is None:
            needs[needed.key].append(change.key)
            if needed.after is None:
                held[change.key].append(needed.key)
        elif why in (Why.FREES_KEY, Why.FREES_PLACE, Why.IS_SAME_ROW):
            # A row gets its key or its place back from the one that took it.
            needs[needed.key].append(change.key)
    chosen, queue = set(), list(first)
    while queue:
        if (key := queue.pop()) not in chosen:
            chosen.add(key)
            # An exit between two deleted rooms comes back only with both.
            parts = (part for part in held[key] if chosen.issuperset(needs[part]))
            queue += [*used_by[key], *needs[key], *parts]
    return [change for change in changes if change.key in chosen]


def _new_keys(changes: Iterable[Change]) -> dict[tuple[str, str], dict[Any, Any]]:
    return {
        (table, column): {old: change.rows[-1][column] for old, change in renamed.items()}
        for (table, column), renamed in renames(changes).items()
    }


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


def _named(only: Key | str, changes: Sequence[Change]) -> tuple[str, list[Key]]:
    """What the history calls discarding a row's or a thing's changes, and those changes."""
    if isinstance(only, str):
        for thing in summary.tell([each for each in summary.group(changes) if each.id == only]):
            return f"Discard “{thing.sentence}”", [change.key for change in thing.changes]
    for entry in describe(change for change in changes if change.key == only):
        return f"Discard the change to “{entry.row}”", [entry.change.key]
    raise UserError("That change is no longer pending.")


def discard(only: Key | str | None, *, author: object, seen: str | None = None) -> list[Change]:
    """Drop some pending changes with those that depend on them. Returns what was dropped.

    `only` is a row's key, a thing's id, or None for everything. `seen` is the fingerprint of all
    the pending changes, as a page showed them.
    """
    with action("Discard all changes", author=author, guarded=False) as draft:
        changes = pending.changes()
        if seen not in (None, fingerprint(changes)):
            raise ChangedSince
        if only is None:
            apply(rows.undone(changes))
            return changes
        draft.label, first = _named(only, changes)
        dropped = _drop_with_files(_with_dependants(first, changes), changes)
        _refuse_new_errors(draft)
        return dropped
