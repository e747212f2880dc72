"""Choosing an id for each entry: that of the workspace's row with its name, or a new one."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, count, filterfalse, pairwise

from reldens_admin.sync.folder.entries import Entry
from reldens_admin.sync.folder.layout import RANK
from reldens_admin.sync.folder.names import Named, comparable, name_before
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.keys import KeyIndex
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.portable import (
    Orphan,
    Portable,
    id_columns,
    id_links,
    is_known_by_id,
)
from reldens_admin.workspace.tables import content_tables

_DIGITS = re.compile(r"[0-9]{1,18}")


def _loose_ids(tables: Named) -> dict[str, set[int]]:
    """Numbers that may be ids of missing rows. A new row must not become what they name."""
    found = defaultdict(set)
    for table, entries in tables.items():
        for link in id_links(table):
            is_text = link.column not in id_columns(table)
            for value in (entry.row[link.column] for entry in entries.values()):
                if isinstance(value, Orphan):
                    found[link.target.table].add(value.missing_id)
                elif value and is_text:
                    found[link.target.table].update(map(int, _DIGITS.findall(value)))
    return found


def _rivals(table: str, entries: list[Entry]) -> Iterator[list[Entry]]:
    """The groups of entries whose ids must rise in the order that they are written in."""
    model, parent = content_tables()[table], parent_of(table)
    families = defaultdict(list)
    for entry in entries if model.order_matters else ():
        families[parent and comparable(entry.row[parent.column])].append(entry)
    for siblings in families.values():
        groups = defaultdict(list)
        for entry, group in zip(
            siblings, model.order_groups([s.row for s in siblings]), strict=True
        ):
            groups[group].append(entry)
        yield from (group for group in groups.values() if group[1:])


def _in_id_order(entries: dict[Hashable, Entry], rivals: list[list[Entry]]) -> list[Entry]:
    """As written, unless there are ranks, which can order rows that are in different files."""
    if not (ranked := [entry for entry in entries.values() if entry.rank]):
        return list(entries.values())
    order: TopologicalSorter[Entry] = TopologicalSorter(dict.fromkeys(entries.values(), ()))
    for entry in ranked:
        order.add(entry, entries[name_before(entry)])
    for earlier, later in chain.from_iterable(map(pairwise, rivals)):
        order.add(later, earlier)
    try:
        return list(order.static_order())
    except CycleError as error:
        entry = error.args[1][0]
        raise entry.bad("", f"The order of these rows contradicts their {RANK}.") from None


class Numbering:
    def __init__(self, tables: Named, *, afresh: bool = False) -> None:
        """With `afresh`, it is for a game of its own. Otherwise it needs an open action."""
        self.ids: dict[Entry, int] = {}
        #: The workspace's row for each entry. It differs from `ids` where the order has changed.
        self.matches: dict[Entry, int] = {}
        self._tables, self._afresh = tables, afresh
        self._index = KeyIndex()
        self._stored = Portable(self._index)
        #: The entries that are now inside another parent.
        self._moved: set[Entry] = set()
        loose = _loose_ids(tables)
        for table, model in content_tables().items():
            first = 1 if afresh else current_draft().next_id(model)
            self._number(table, filterfalse(loose[table].__contains__, count(first)))
        del self._index, self._stored

    def _match(self, table: str) -> dict[Entry, int]:
        ids, entries = () if self._afresh else self._index.all_ids(table), self._tables[table]
        found = ((entries.get(comparable(self._stored.name(table, pk))), pk) for pk in ids)
        return {entry: pk for entry, pk in found if entry}

    def _parent_ids(self, table: str) -> dict[int, int | None]:
        if self._afresh or not (parent := parent_of(table)):
            return {}
        return dict(content_tables()[table]._base_manager.values_list("pk", parent.attname))

    def _number(self, table: str, fresh: Iterator[int]) -> None:
        entries, matches = list(self._tables[table].values()), self._match(table)
        self.matches |= matches
        if is_known_by_id(table):
            self.ids |= {entry: entry.name for entry in entries}
            return
        parents = self._parent_ids(table)
        sums: Counter[Hashable] = Counter()
        if is_summed := content_tables()[table].adds_id_to_parents:
            sums.update(pk + (parent or 0) for pk, parent in parents.items())

        def can_stay(entry: Entry, pk: int) -> bool:
            if (parent := entry.parent) is None:
                return True
            if self.ids[parent] != parents[pk]:
                self._moved.add(entry)
            if self.matches.get(parent, self.ids[parent]) != self.ids[parent]:
                return False  # Its parent is added anew, and so is all inside it.
            return not (parent in self._moved and sums[self.ids[parent] + pk] > 1)

        kept = {entry: pk for entry, pk in matches.items() if can_stay(entry, pk)}
        for rivals in (groups := list(_rivals(table, entries))):
            _drop_disordered(rivals, kept)
        self.ids |= kept
        for entry in filterfalse(kept.__contains__, _in_id_order(self._tables[table], groups)):
            base = self.ids[entry.parent] if entry.parent else 0
            self.ids[entry] = pk = next(pk for pk in fresh if not sums[base + pk])
            if is_summed:
                sums[base + pk] += 1


def _drop_disordered(rivals: list[Entry], kept: dict[Entry, int]) -> None:
    """New ids are higher than any other, so all rows after the first misplaced one need them."""
    last = float("-inf")
    for entry in rivals:
        if kept.get(entry, last) > last:
            last = kept[entry]
        else:
            kept.pop(entry, None)
            last = float("inf")
