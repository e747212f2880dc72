"""Rows that a patch changes or refers to, and that the game does not have under their keys."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from itertools import islice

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

_OFFERED = 200


class _Candidates:
    """The game's rows that a missing one may have become: those known here as no other row."""

    def __init__(self, patch: Patch, pairing: Pairing, target: Target) -> None:
        self._patch, self._pairing, self._target = patch, pairing, target
        self._unclaimed = cache(self._unclaimed_rows)

    def _unclaimed_rows(self, table: str, owner: int | None) -> dict[int | None, dict[int, str]]:
        """Their names by their ids, under the id that the workspace knows each by, or None."""
        index, parent, game = self._target.index, parent_of(table), Portable(self._target.index)
        ids = index.all_ids(table)
        if parent and owner is not None:
            ids = index.ids(table, {str(parent.column): owner}, (str(parent.column),))
        found: dict[int | None, dict[int, str]] = defaultdict(dict)
        for pk in sorted(pk for pk in ids if (table, pk) not in self._pairing.claimed):
            name = game.name(table, pk)
            found[self._target.known.id_of(table, name)][pk] = in_words(name)
        return found

    def of(self, root: Key) -> list[tuple[int, str]]:
        """The likeliest come first, and no more than a person would look through."""
        table, parent = root[0], parent_of(root[0])
        row = self._pairing.numbering.row(table, self._patch.first_forms[root])
        is_part = parent and parent.column in key_columns(table)
        found = self._unclaimed(table, row[parent.column] if parent and is_part else None)
        unknown = found[None]
        same_id = {root[1]: unknown[root[1]]} if root[1] in unknown else {}
        first = found[root[1]] | same_id | dict(islice(unknown.items(), _OFFERED))
        if new_name := self._target.new_name(table, row, self._pairing.ours):
            first |= {pk: name for pk, name in unknown.items() if name == new_name}
        return list(first.items())


def _conflict(
    root: Key,
    needers: Collection[Key],
    patch: Patch,
    pairing: Pairing,
    target: Target,
    candidates: list[tuple[int, str]],
) -> Conflict:
    table, row = root[0], patch.first_forms[root]
    name = target.key_in_words(table, pairing.numbering.row(table, row), pairing.ours)
    what = "changed it" if root in patch.last_forms else "deleted it"
    if others := sorted(set(needers) - {root}):
        other = pairing.ours[pairing.numbering.key(others[0])]
        what = f"changed or added {target.describe(others[0][0], other, pairing.ours)}"
    lack = f"The game has no {all_tables()[table]._meta.verbose_name} {name}"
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


def _maybe_renamed(deleted: Iterable[Key], candidates: _Candidates, target: Target) -> list[Key]:
    """Those of these missing rows whose id an unknown row of the game has."""
    by_id = (key for key in deleted if not tracked_tables()[key[0]].matched_by)
    return [key for key in by_id if target.index.key(*key) and key[1] in dict(candidates.of(key))]


def pair(patch: Patch, target: Target) -> tuple[Patch, Pairing]:
    """Settle each missing row that the patch needs. Returns the patch that is left, paired."""
    while True:
        settled = {k: pk for k, pk in target.renamed.items() if target.index.key(k[0], pk)}
        pairing, needers = Pairing(patch, target, settled), defaultdict(list)
        roots = {key: _root(key, patch, pairing) for key in pairing.missing}
        for change, _, key in amending.needs(patch) if roots else ():
            if key in roots:
                needers[roots[key]].append(change.key)
        candidates = _Candidates(patch, pairing, target)
        deleted = (key for key in roots if roots[key] == key and key not in patch.last_forms)
        for key in _maybe_renamed(deleted, candidates, target):
            needers[key].append(key)
        if not needers:
            return patch, pairing
        answers = {
            root: target.ask(_conflict(root, keys, patch, pairing, target, candidates.of(root)))
            for root, keys in sorted(needers.items())
        }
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
