"""A patch without the rows that a game lacks, or else bringing them along."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from reldens_admin.sync import rows
from reldens_admin.sync.merge.pairing import Pairing
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.patches import Patch, named_by_key, relied_on
from reldens_admin.workspace.changes import Change, Key
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.usage import files_named


def needs(patch: Patch) -> Iterator[tuple[Change, str | None, Key]]:
    """Each row that a change cannot do without, with the column that names it, if one does."""
    holders = {h: key for key, row in patch.last_forms.items() for h in rows.handles(key[0], row)}
    for change in patch.changes:
        if change.before and change.after:
            yield change, None, change.key
        columns = change.columns if change.after else ()
        for link in (link for link in rows.needing_links(change.table) if link.column in columns):
            for key in filter(None, map(holders.get, rows.named([link], change.after))):
                yield change, link.column, key


def _doing_without(change: Change | None, column: str | None) -> Change | None:
    """What is left of an edit that cannot write this column. Of any other change, nothing is."""
    if not (column and change and change.before and change.after):
        return None
    after = change.after | {c: change.before[c] for c in rows.place_of(change.table, column)}
    return replace(change, after=after) if after != change.before else None


def without(patch: Patch, lacking: Collection[Key]) -> Patch:
    """The patch without its changes to these rows, and without whatever needs them."""
    while True:
        left = {key: None if key in lacking else change for key, change in patch.by_key.items()}
        for change, column, needed in needs(patch):
            if needed in lacking:
                left[change.key] = _doing_without(left[change.key], column)
        if left == patch.by_key:
            return patch
        dropped = {key: patch.first_forms[key] for key in left if left[key] is None}
        lacking = {*lacking, *(key for key in dropped if patch.by_key[key].before is None)}
        kept = list(filter(None, left.values()))
        patch = replace(patch, changes=kept, context=patch.context | dropped)


def _files_for(added: Sequence[Change], patch: Patch, target: Target) -> list[Change]:
    """The files that these rows name, and that neither the game nor the patch has."""
    paths = {path for c in added for path in files_named(c.table, c.rows[-1], c.columns)}
    paths -= {row["path"] for (table, _), row in patch.last_forms.items() if table == FILES}
    lacking = ({"path": path} for path in paths if not target.index.ids(FILES, {"path": path}))
    keys = {(FILES, pk) for path in lacking for pk in target.known.ids(FILES, path)}
    found = target.known.rows(keys - patch.first_forms.keys())
    return [Change(*key, None, row) for key, row in found.items()]


def bringing_back(patch: Patch, root: Key, pairing: Pairing, target: Target) -> Patch:
    """The patch, adding the row with all its parts."""
    known, own = target.known, patch.first_forms
    found = known.with_parts(root, target.index) | {root: own[root]}
    found = {key: row for key, row in found.items() if key in pairing.missing or key not in own}
    forms = (Change(*k, None, patch.last_forms.get(k) if k in own else found[k]) for k in found)
    added = [change for change in forms if change.after]
    others = [change for change in patch.changes if change.key not in found]
    added += _files_for(added, patch, target)
    needed = relied_on(added, known) | known.rows(named_by_key(added, known))
    changed = {change.key for change in (*added, *others)}
    context = {key: row for key, row in (needed | patch.context).items() if key not in changed}
    ranks = {key: known.rank(*key) for key in (*found, *needed) if key not in own} | patch.ranks
    return Patch([*others, *added], context, ranks, patch.restored.union(found), patch.extras)
