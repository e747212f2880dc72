"""Conflicts between rows: one side deleted what the other needs, or both took one unique value."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from reldens_admin.sync import rows
from reldens_admin.sync.pull.conflicts import Conflict, Side
from reldens_admin.sync.pull.three_way import Merge
from reldens_admin.sync.rows import Handle
from reldens_admin.workspace.changes import Key
from reldens_admin.workspace.tables import tracked_tables


def _roots(merge: Merge, key: Key, gone: Mapping[Handle, Key], *path: Key) -> set[Key]:
    """The rows whose deletion took this row with it, or else the row itself."""
    by = merge.removed[key]
    named = rows.named(rows.foreign_keys(key[0]), merge.sides[by.other][key])
    targets = (target for handle in named if (target := gone.get(handle)))
    owners = (t for t in targets if merge.removed[t] is by and t not in (key, *path))
    return {root for owner in owners for root in _roots(merge, owner, gone, key, *path)} or {key}


def _deletion_conflict(merge: Merge, root: Key, needers: set[Key], by: Side) -> Conflict:
    others = sorted(needers - {root})
    what = f"changed or added {merge.name(others[0])}" if others else "changed it"
    done = {
        by: [merge.change(by, root)],
        by.other: [merge.change(by.other, key) for key in sorted(needers)],
    }
    return Conflict(
        f"{merge.name(root)}: {by.who} deleted it, and {by.other.who} {what}.",
        done[Side.OURS],
        done[Side.THEIRS],
        costs={by: "It is deleted, with all that it holds.", by.other: "It comes back."},
    )


def _settle_deletions(merge: Merge) -> Iterator[Key]:
    """A row is kept or deleted whole, with all that belongs to it."""
    gone = merge.removed_by_handle()
    roots = {key: _roots(merge, key, gone) for key in merge.removed}
    needs = [(key, key) for key in merge.edited] + [(k, to) for k, _, to in merge.dangling()]
    needers = defaultdict(set)
    for key, target in needs:
        yield key
        for root in roots[target]:
            needers[root].add(key)
    kept = set()
    for root in sorted(needers):
        by = merge.removed[root]
        if merge.winner(_deletion_conflict(merge, root, needers[root], by)) is not by:
            kept.add(root)
    for key, own_roots in roots.items():
        if not own_roots.isdisjoint(needers):
            yield key
        if own_roots <= kept:
            merge.result[key] = merge.sides[merge.removed.pop(key).other][key]


def _prune(merge: Merge) -> None:
    """A row that refers to a removed one goes back to where it was, or goes too."""
    while dangling := list(merge.dangling()):
        for key, column, target in dangling:
            by, row = merge.removed[target], merge.result[key]
            if row and (left := merge.sides[by][key]):
                # The rest of its place goes back too: its new tile may be taken in its old room.
                places = (k for k in tracked_tables()[key[0]].unique_keys if column in k)
                merge.result[key] = row | {c: left[c] for c in next(places, [column])}
            elif row:
                merge.result[key] = None
                merge.remove(key, by)


def _duplicates(merge: Merge) -> Iterator[tuple[Key, Key, tuple[str, ...]]]:
    """A row of ours, and one of the game's with the same unique values."""
    claims = {
        claim: key
        for key, row in merge.result.items()
        for claim in rows.unique_values(key[0], row)
        if claim not in rows.unique_values(key[0], merge.sides[Side.THEIRS][key])
    }
    for key, row in merge.result.items() if claims else ():
        for claim in rows.unique_values(key[0], row):
            if claims.get(claim, key) != key:
                yield claims[claim], key, claim[0]


def _settle_duplicate(merge: Merge, ours: Key, theirs: Key, columns: tuple[str, ...]) -> bool:
    """The loser's values go back to what the winner's side has, or the loser goes.

    Returns whether that changed anything.
    """
    losers = {Side.OURS: theirs, Side.THEIRS: ours}
    conflict = Conflict(
        f"{merge.name(ours)} in the workspace and {merge.name(theirs)} in the game "
        f"have the same {', '.join(columns)}.",
        [merge.change(Side.OURS, ours)],
        [merge.change(Side.THEIRS, theirs)],
        costs={
            side: f"{merge.name(key)} {'goes back' if merge.sides[side][key] else 'is deleted'}."
            for side, key in losers.items()
        },
    )
    winner = merge.winner(conflict)
    loser = losers[winner]
    row, wanted = merge.result[loser], merge.sides[winner][loser]
    merge.result[loser] = row and wanted and row | {column: wanted[column] for column in columns}
    if wanted is None:
        merge.remove(loser, winner)
    return merge.result[loser] != row


def settle(merge: Merge) -> set[Key]:
    """Returns the rows that these conflicts were about."""
    disputed, is_moving = set(_settle_deletions(merge)), True
    while is_moving:
        _prune(merge)
        is_moving = False
        # A row that goes back may meet another.
        for ours, theirs, columns in list(_duplicates(merge)):
            disputed.update((ours, theirs))
            is_moving |= _settle_duplicate(merge, ours, theirs, columns)
        is_moving &= not merge.undecided
    return disputed
