"""A three-way merge of rows. It works on plain data, with ids that are already matched."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from django.utils.text import Truncator

from reldens_admin.sync import baseline, rows
from reldens_admin.sync.pull.clashes import Choices, Clash, Side
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.sides import Local, State
from reldens_admin.sync.rows import Key
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.snapshot import FILES
from reldens_admin.workspace.uniqueness import folded


def _shown(value: object) -> str:
    return "NULL" if value is None else f"“{Truncator(str(value)).chars(80)}”"


class Merge:
    def __init__(self, local: Local, incoming: Incoming, choices: Choices) -> None:
        self._base, self._incoming, self._choices = local.base, incoming, choices
        self._released = local.released_versions()
        theirs: State = {key: incoming.get(key) for key in local.ours}
        self._sides = {Side.OURS: local.ours, Side.THEIRS: theirs}
        #: Rows that one side has and the merge does not, with the side that removed them.
        self._removed: dict[Key, Side] = {}
        #: Those of them that the other side has changed.
        self._edited: set[Key] = set()
        self.undecided: list[Clash] = []
        #: The rows of every clash that is about more than a field.
        self.disputed: set[Key] = set()
        self.result: State = {key: self._merge(key) for key in local.ours}
        self._settle_deletions()
        self._prune()
        while self._settle_duplicates():
            self._prune()

    def _winner(self, clash: Clash) -> Side:
        side = self._choices.by_clash.get(clash.id, self._choices.otherwise)
        if side is None:
            self.undecided.append(clash)
        return side or Side.OURS

    def _change(self, side: Side, key: Key) -> Change:
        return Change(*key, self._base[key], self._sides[side][key])

    def _name(self, key: Key) -> str:
        states = (self._base, *self._sides.values())
        return rows.describe(key[0], next(row for state in states if (row := state[key])))

    def _merge(self, key: Key) -> Row | None:
        base, ours, theirs = self._base[key], *(side[key] for side in self._sides.values())
        # What the game got from one of our releases is not a change of its own.
        known = [base, *self._released.get(key, ())]
        if theirs is None:
            if None in known or ours is None:
                return ours
            self._remove(key, Side.THEIRS, edited=ours != base)
            return None
        own = rows.own_columns(key[0])
        news = [c for c in own if not any(row and row[c] == theirs[c] for row in known)]
        if ours is not None:
            return self._merge_fields(key, ours, theirs, news)
        if not any(known):
            return theirs
        self._remove(key, Side.OURS, edited=bool(news))
        return None

    def _remove(self, key: Key, by: Side, *, edited: bool = False) -> None:
        self._removed[key] = by
        if edited:
            self._edited.add(key)

    def _merge_fields(self, key: Key, ours: Row, theirs: Row, news: list[str]) -> Row:
        table, base = key[0], self._base[key]
        own = rows.own_columns(table)
        merged = theirs | {column: ours[column] for column in own if column not in news}
        # A file's other columns only describe its content.
        content = [column for column in own if column != "path"]
        groups = [["path"], content] if table == FILES else [[column] for column in own]
        for group in (group for group in groups if set(group) & set(news)):
            mine, yours = ({column: row[column] for column in group} for row in (ours, theirs))
            untouched = base is not None and mine.items() <= base.items()
            wins = not untouched and mine != yours and self._field_winner(key, mine, yours)
            merged |= mine if wins is Side.OURS else yours
        return merged

    def _field_winner(self, key: Key, ours: Row, theirs: Row) -> Side:
        if key[0] == FILES:
            summary = f"{self._name(key)} was changed on both sides."
            mine, yours = (self._change(side, key) for side in Side)
        else:
            (column,) = ours
            summary = (
                f"{self._name(key)}: {column} is {_shown(ours[column])} in the workspace "
                f"and {_shown(theirs[column])} in the game."
            )
            before = self._base[key] or (self._sides[Side.OURS][key] or {}) | {column: None}
            mine, yours = (Change(*key, before, before | values) for values in (ours, theirs))
        return self._winner(Clash(summary, [mine], [yours]))

    def _dangling(self) -> Iterator[tuple[Key, str, Key]]:
        """References to removed rows, except those that the remover itself left behind."""
        for key, row in self.result.items():
            for column, table in rows.id_references(key[0]).items() if row else ():
                if row and (by := self._removed.get(target := (table, row[column]))):
                    left = self._sides[by][key]
                    if left is None or left[column] != row[column]:
                        yield key, column, target

    def _root(self, key: Key) -> Key:
        """The room or object whose deletion took this row with it."""
        by = self._removed[key]
        targets = rows.targets(key[0], self._sides[by.other][key] or {})
        owner = next((target for target in targets if self._removed.get(target) is by), None)
        return self._root(owner) if owner else key

    def _settle_deletions(self) -> None:
        families, needs = defaultdict(list), defaultdict(set)
        for key in self._removed:
            families[self._root(key)].append(key)
        for key in self._edited:
            needs[self._root(key)].add(key)
        for key, _, target in self._dangling():
            needs[self._root(target)].add(key)
        for root, keys in sorted(needs.items()):
            by, family = self._removed[root], families[root]
            self.disputed.update(family, keys)
            done = {
                by: [self._change(by, root) if self._base[root] else self._undone(by, root)],
                by.other: [self._change(by.other, key) for key in sorted(keys)],
            }
            summary = f"{self._name(root)}: {by.who} deleted it, and {by.other.who} changed " + (
                "it." if keys == {root} else f"or added {self._name(min(keys - {root}))}."
            )
            costs = {by: "It is deleted, with all that it holds.", by.other: "It comes back."}
            if self._winner(Clash(summary, done[Side.OURS], done[Side.THEIRS], costs)) is not by:
                for key in family:
                    self.result[key] = self._sides[by.other][key]
                    del self._removed[key]

    def _undone(self, by: Side, key: Key) -> Change:
        return Change(*key, self._sides[by.other][key], None)

    def _prune(self) -> None:
        """A row that refers to a removed one goes back to where it was, or goes too."""
        while dangling := list(self._dangling()):
            for key, column, target in dangling:
                by, row = self._removed[target], self.result[key]
                if row and (left := self._sides[by][key]):
                    self.result[key] = row | {column: left[column]}
                elif row:
                    self.result[key] = None
                    self._remove(key, by)

    def _duplicates(self) -> Iterator[tuple[Key, Key, tuple[str, ...]]]:
        """A row of ours, and one of the game's with the same unique values."""
        for table, model in baseline.versioned_tables().items():
            merged = {pk: row for (name, pk), row in self.result.items() if name == table}
            for columns in model.unique_keys or filter(None, [model.matched_by]):
                claims = {
                    value: pk
                    for pk, row in merged.items()
                    if (value := _unique(table, columns, row))
                    and value != _unique(table, columns, self._sides[Side.THEIRS][table, pk])
                }
                for pk, row in merged.items() if claims else ():
                    claimant = claims.get(_unique(table, columns, row), pk)
                    if claimant != pk:
                        yield (table, claimant), (table, pk), columns

    def _settle_duplicates(self) -> bool:
        """The loser's values go back to what the winner has, or the loser goes."""
        before = dict(self.result)
        for ours, theirs, columns in list(self._duplicates()):
            self.disputed.update((ours, theirs))
            summary = (
                f"{self._name(ours)} in the workspace and {self._name(theirs)} in the game "
                f"have the same {', '.join(columns)}."
            )
            losers = {Side.OURS: theirs, Side.THEIRS: ours}
            costs = {
                side: self._name(key)
                + (" goes back." if self._sides[side][key] else " is deleted.")
                for side, key in losers.items()
            }
            changes = [self._change(Side.OURS, ours)], [self._change(Side.THEIRS, theirs)]
            winner = self._winner(Clash(summary, *changes, costs))
            loser = losers[winner]
            row, wanted = self.result[loser], self._sides[winner][loser]
            self.result[loser] = row and wanted and row | {c: wanted[c] for c in columns}
            if wanted is None:
                self._remove(loser, winner)
        return self.result != before and not self.undecided


def _unique(table: str, columns: tuple[str, ...], row: Row | None) -> Hashable:
    if row is None:
        return None
    return rows.matching_key(table, row) if table == FILES else folded(row[c] for c in columns)
