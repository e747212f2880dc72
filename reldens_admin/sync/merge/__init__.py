"""Making a patch's changes in any copy of the game. Pull, publish and rollback all do it here."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence

from reldens_admin.sync import extras, rows
from reldens_admin.sync.merge import deletions, duplicates, missing, renames
from reldens_admin.sync.merge.conflicts import Conflicts
from reldens_admin.sync.merge.new_ids import without_equal_sums
from reldens_admin.sync.merge.outcome import Outcome
from reldens_admin.sync.merge.pairing import Pairing
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.tables import tracked_tables


def merge(patches: Sequence[tuple[str, Patch]], target: Target) -> Iterator[list[Change]]:
    """Merge these named patches in turn, and yield what each changes, in the game's ids.

    Raises Conflicts at the first that needs an answer.
    """
    later: dict[Key, deque[Row]] = defaultdict(deque)
    for _, patch in patches:
        for change in filter(lambda change: change.after, patch.changes):
            later[change.key].append(change.rows[-1])
    for name, whole in patches:
        for change in filter(lambda change: change.after, whole.changes):
            later[change.key].popleft()
        patch, pairing = missing.pair(whole, target)
        outcome = Outcome(patch, pairing, target, later)
        for step in (deletions.settle, duplicates.settle, renames.follow):
            step(outcome)
        if target.undecided:
            raise Conflicts(target.undecided, name)
        changes, better = _write(outcome.changes, target)
        _note_ids(pairing, outcome, better)
        _keep_extras(patch, changes, target)
        yield changes


def _note_ids(pairing: Pairing, outcome: Outcome, better: Numbering) -> None:
    for key in pairing.numbering.ids.keys() - pairing.missing:
        paired = pairing.numbering.key(key)
        # An addition that has lost a conflict has no id in the game.
        if paired in outcome.theirs or outcome.row(paired):
            outcome.target.ids[key] = better.key(paired)[1]


def _keep_extras(patch: Patch, changes: Sequence[Change], target: Target) -> None:
    added = {change.key for change in changes if change.before is None}
    found = {(key[0], target.ids.get(key, 0)): values for key, values in patch.extras.items()}
    extras.add({key: values for key, values in found.items() if key in added})


def _write(changes: Sequence[Change], target: Target) -> tuple[list[Change], Numbering]:
    """Store the changes. Returns them, and the new ids that had to be replaced."""
    rows.overwrite({change.key: change.after for change in changes})
    added, better = defaultdict(list), Numbering()
    for change in changes:
        target.workspace.reserve_id(*change.key)
        if change.before is None and getattr(
            tracked_tables()[change.table], "adds_id_to_parents", False
        ):
            added[change.table].append(change.row_id)
    for table, ids in () if target.has_own_ids else added.items():
        for old, new in without_equal_sums(table, ids, target).items():
            better.assign((table, old), new)
            target.workspace.reserve_id(table, new)
    changes = list(map(better.change, changes))
    moved = {better.key(key) for key in better.ids}
    rows.overwrite(dict.fromkeys(better.ids) | {c.key: c.after for c in changes if c.key in moved})
    target.index.apply(changes)
    target.deleted.difference_update(change.key for change in changes)
    target.deleted.update(change.key for change in changes if change.after is None)
    return changes, better
