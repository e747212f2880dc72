"""A three-way merge of rows. It works on plain data, with ids that are already matched."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.utils.text import Truncator

from reldens_admin.sync import rows
from reldens_admin.sync.pull.conflicts import Choices, Conflict, Side
from reldens_admin.sync.pull.incoming import Incoming
from reldens_admin.sync.pull.local_state import Local, State
from reldens_admin.sync.rows import Handle
from reldens_admin.workspace.changes import Change, Key, Row
from reldens_admin.workspace.graph import redirected
from reldens_admin.workspace.loader import FILES


def _shown(value: object) -> str:
    return "NULL" if value is None else f"“{Truncator(str(value)).chars(80)}”"


def _fields(table: str) -> list[list[str]]:
    """The groups of columns that merge as one. A file's size only describes its content."""
    own = rows.own_columns(table)
    if table == FILES:
        return [["path"], [column for column in own if column != "path"]]
    return [[column] for column in own]


class Merge:
    """Merges each row by itself. `between_rows.settle` then deals with what lies between rows."""

    def __init__(self, local: Local, incoming: Incoming, choices: Choices) -> None:
        self._base, self._choices, self._incoming = local.base, choices, incoming
        self._released = local.released_versions()
        theirs: State = {key: incoming.get(key) for key in local.ours}
        self.sides = {Side.OURS: local.ours, Side.THEIRS: theirs}
        #: Rows that one side has and the merge does not, with the side that removed them.
        self.removed: dict[Key, Side] = {}
        #: Those of them that the other side has changed.
        self.edited: set[Key] = set()
        self.undecided: list[Conflict] = []
        self.result: State = {key: self._merge(key) for key in local.ours}
        for side in Side:
            self._follow_renames(side)

    def winner(self, conflict: Conflict) -> Side:
        side = self._choices.by_conflict.get(conflict.id, self._choices.otherwise)
        if side is None:
            self.undecided.append(conflict)
        return side or Side.OURS

    def change(self, side: Side, key: Key) -> Change:
        after = self.sides[side][key]
        return Change(*key, self._base[key] or (None if after else self._any_form(key)), after)

    def name(self, key: Key) -> str:
        return rows.describe(key[0], self._any_form(key))

    def _any_form(self, key: Key) -> Row:
        return next(row for state in (self._base, *self.sides.values()) if (row := state[key]))

    def _merge(self, key: Key) -> Row | None:
        base, ours, theirs = self._base[key], *(side[key] for side in self.sides.values())
        # What the game got from one of our releases is not a change of its own.
        known = [base, *self._released.get(key, ())]
        if theirs is None:
            if None in known or ours is None:
                return ours
            self.remove(key, Side.THEIRS, edited=ours != base)
            return None
        if theirs in known and ours is not None:
            return ours
        own = rows.own_columns(key[0])
        news = {c for c in own if not any(row and row[c] == theirs[c] for row in known)}
        if ours is not None:
            return self._merge_fields(key, ours, theirs, news)
        if not any(known):
            return theirs
        self.remove(key, Side.OURS, edited=bool(news))
        return None

    def remove(self, key: Key, by: Side, *, edited: bool = False) -> None:
        self.removed[key] = by
        if edited:
            self.edited.add(key)

    def _merge_fields(self, key: Key, ours: Row, theirs: Row, news: set[str]) -> Row:
        base, merged = self._base[key], dict(theirs)
        for columns in _fields(key[0]):
            mine, yours = ({column: row[column] for column in columns} for row in (ours, theirs))
            if news.isdisjoint(columns):
                merged |= mine
            elif mine != yours and not (base and mine.items() <= base.items()):
                merged |= mine if self.winner(self._conflict(key, mine, yours)) is Side.OURS else {}
        return self._unmixed(key, merged)

    def _unmixed(self, key: Key, merged: Row) -> Row:
        """Our tile and the game's layer make a place that neither chose, and it may be taken."""
        table, forms = key[0], {side: self.sides[side][key] or {} for side in Side}
        chosen = {value for row in forms.values() for value in rows.unique_values(table, row)}
        for columns, value in list(rows.unique_values(table, merged)):
            if (columns, value) not in chosen and value in self._incoming.unique_values(table):
                conflict = Conflict(
                    f"{self.name(key)}: with both sides' changes, it would have "
                    f"the {', '.join(columns)} of another row.",
                    [self.change(Side.OURS, key)],
                    [self.change(Side.THEIRS, key)],
                )
                winner = forms[self.winner(conflict)]
                merged |= {column: winner[column] for column in columns}
        return merged

    def _conflict(self, key: Key, ours: Row, theirs: Row) -> Conflict:
        if "digest" in ours:
            summary = f"{self.name(key)} was changed on both sides."
            return Conflict(summary, [self.change(Side.OURS, key)], [self.change(Side.THEIRS, key)])
        (column,) = ours
        before = self._base[key] or self._any_form(key) | {column: None}
        return Conflict(
            f"{self.name(key)}: {column} is {_shown(ours[column])} in the workspace "
            f"and {_shown(theirs[column])} in the game.",
            [Change(*key, before, before | ours)],
            [Change(*key, before, before | theirs)],
        )

    def _follow_renames(self, side: Side) -> None:
        """What this side wrote may name a row by a key that the other side has changed."""
        own, others = self.sides[side], self.sides[side.other]
        new_keys: dict[tuple[str, str], dict[Any, Any]] = defaultdict(dict)
        for key, row in self.result.items():
            for column in rows.naming_columns(key[0]):
                if row and (form := own[key]) and form[column] != row[column]:
                    new_keys[key[0], column][form[column]] = row[column]
        for key, row in self.result.items() if new_keys else ():
            if row and (form := own[key]):
                other = others[key] or {}
                written = (c for c in row if row[c] == form[c] and form[c] != other.get(c))
                followed = redirected(key[0], row, new_keys)
                self.result[key] = row | {column: followed[column] for column in written}

    def removed_by_handle(self) -> dict[Handle, Key]:
        """The removed rows, by each id or key that no row of the result has taken over."""
        gone = {
            handle: key
            for key in self.removed
            for state in (self._base, *self.sides.values())
            for handle in rows.handles(key[0], state[key])
        }
        for key, row in self.result.items() if gone else ():
            for handle in rows.handles(key[0], row):
                gone.pop(handle, None)
        return gone

    def dangling(self) -> Iterator[tuple[Key, str, Key]]:
        """References to removed rows, except those that the remover itself left behind."""
        gone = self.removed_by_handle()
        for key, row in self.result.items() if gone else ():
            for link in rows.foreign_keys(key[0]):
                for target in filter(None, map(gone.get, rows.named([link], row))):
                    left = self.sides[self.removed[target]][key]
                    if row and (left is None or left[link.column] != row[link.column]):
                        yield key, link.column, target
