"""Rows that a patch changes or refers to, and that the game does not have under their keys."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from reldens_admin.sync import rows
from reldens_admin.sync.merge import amending
from reldens_admin.sync.merge.conflicts import Conflict, Side
from reldens_admin.sync.merge.pairing import Pairing
from reldens_admin.sync.merge.target import Target
from reldens_admin.sync.patches import Patch
from reldens_admin.workspace.changes import Key
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.ownership import parent_key, parent_of
from reldens_admin.workspace.portable import Portable, in_words
from reldens_admin.workspace.tables import all_tables, tracked_tables


def _candidates(root: Key, patch: Patch, pairing: Pairing, target: Target) -> list[tuple[int, str]]:
    """The game's rows that the workspace knows as no other. One with the same id comes first."""
    table, parent, game = root[0], parent_of(root[0]), Portable(target.index)
    ids = target.index.all_ids(table)
    if parent and parent.column in key_columns(table):
        row = pairing.numbering.row(table, patch.first_forms[root])
        ids = target.index.ids(table, row, (str(parent.column),))
    names = {pk: game.name(table, pk) for pk in ids if (table, pk) not in pairing.claimed}
    unknown = (
        pk for pk, name in names.items() if target.known.id_of(table, name) in (None, root[1])
    )
    return [(pk, in_words(names[pk])) for pk in sorted(unknown, key=lambda pk: (pk != root[1], pk))]


def _conflict(
    root: Key, needers: Collection[Key], patch: Patch, pairing: Pairing, target: Target
) -> Conflict:
    table, row = root[0], patch.first_forms[root]
    name = target.key_in_words(table, pairing.numbering.row(table, row), pairing.ours)
    what = "changed it" if root in patch.last_forms else "deleted it"
    if others := sorted(set(needers) - {root}):
        other = pairing.ours[pairing.numbering.key(others[0])]
        what = f"changed or added {target.describe(others[0][0], other, pairing.ours)}"
    lack = f"The game has no {all_tables()[table]._meta.verbose_name} {name}"
    candidates = _candidates(root, patch, pairing, target)
    costs = dict.fromkeys(Side, "It stays out, and so do the changes that need it.")
    if root not in patch.last_forms:
        costs = dict.fromkeys(Side, "The game's row with that id is another one, and stays.")
    elif target.known.key(*root):
        costs[Side.OURS] = "The game gets it, with all that it holds."
    return Conflict(
        f"{lack}, and the workspace {what}.",
        f"{lack}." + "".join(f" Its id is now {n}'s." for pk, n in candidates if pk == root[1]),
        costs=costs,
        name=name,
        candidates=candidates,
    )


def _maybe_renamed(
    patch: Patch, pairing: Pairing, target: Target, roots: Mapping[Key, Key]
) -> Iterator[Key]:
    """The rows to delete that are missing, while an unknown row of the game has their id."""
    for key in (key for key in roots if roots[key] == key and key not in patch.last_forms):
        is_taken = key not in pairing.claimed and target.index.key(*key)
        is_by_id = is_taken and not tracked_tables()[key[0]].matched_by
        if is_by_id and key[1] in dict(_candidates(key, patch, pairing, target)):
            yield key


def pair(patch: Patch, target: Target) -> tuple[Patch, Pairing]:
    """Settle each missing row that the patch needs. Returns the patch that is left, paired."""
    while True:
        settled = {k: pk for k, pk in target.renamed.items() if target.index.key(k[0], pk)}
        pairing, needers = Pairing(patch, target, settled), defaultdict(list)
        roots = {key: _root(key, patch, pairing) for key in pairing.missing}
        for change, _, key in amending.needs(patch) if roots else ():
            if key in roots:
                needers[roots[key]].append(change.key)
        for key in _maybe_renamed(patch, pairing, target, roots):
            needers[key].append(key)
        if not needers:
            return patch, pairing
        conflicts = {r: _conflict(r, needers[r], patch, pairing, target) for r in sorted(needers)}
        answers = {root: target.ask(conflict) for root, conflict in conflicts.items()}
        left_out = set()
        for root, answer in answers.items():
            if answer is Side.OURS and root in patch.last_forms and target.known.key(*root):
                patch = amending.bringing_back(patch, root, pairing, target)
            elif isinstance(answer, int):
                target.rename(root, answer)
            else:
                left_out.add(root)
        patch = amending.without(patch, {key for key in roots if roots[key] in left_out})


def _root(key: Key, patch: Patch, pairing: Pairing) -> Key:
    """The highest missing row that this one is missing with."""
    row = patch.first_forms[key]
    above = rows.targets(key[0], row, key_columns(key[0]))
    above.sort(key=lambda target: target != parent_key(key[0], row))
    return next((_root(k, patch, pairing) for k in above if k in pairing.missing), key)
