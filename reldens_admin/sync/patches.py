"""Changes with all that it takes to find their rows by key, in any copy of the game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from reldens_admin.sync import extras, rows
from reldens_admin.sync.numbering import Numbering
from reldens_admin.workspace.changes import Change, Key, Row, combine
from reldens_admin.workspace.dangling import lost_values
from reldens_admin.workspace.graph import links_to, row_links
from reldens_admin.workspace.keys import KeyIndex, is_keyless, key_columns
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.portable import is_known_by_id
from reldens_admin.workspace.tables import all_tables


def _deciding(change: Change) -> set[str]:
    places = (rows.place_of(change.table, column) for column in change.columns)
    return set(key_columns(change.table)).union(*places)


def relied_on(changes: Iterable[Change], game: KeyIndex) -> dict[Key, Row]:
    """The unchanged rows whose ids the changes write, replace or hold in a key."""
    known = rows.by_key(changes)
    named = {
        key
        for change in known.values()
        for row in change.rows
        for key in rows.ids_in(change.table, row, _deciding(change))
    }
    forms = {key: change.rows[0] for key, change in known.items()}
    found = with_their_keys(game.rows(named - known.keys()) | forms, game)
    return {key: row for key, row in found.items() if key not in known}


def with_their_keys(some: dict[Key, Row], game: KeyIndex) -> dict[Key, Row]:
    """These rows, and all the rows that it takes to find them by key."""
    found = dict(some)
    while some:
        named = {other for key, row in some.items() for other in _landmarks(key, row, game)}
        found |= (some := game.rows(named - found.keys()))
    return found


def _landmarks(key: Key, row: Row, game: KeyIndex) -> list[Key]:
    """The rows in its key and those with the same key, or else the rows that use it."""
    table = key[0]
    if is_keyless(table, row):
        return game.users(*key)
    columns, unique = key_columns(table), all_tables()[table].unique_keys
    is_unique = table == FILES or is_known_by_id(table) or columns in unique
    is_unique &= all(row[column] is not None for column in columns)
    namesakes = [] if is_unique else [(table, pk) for pk in game.ids(table, row)]
    return [*rows.ids_in(table, row, key_columns(table)), *namesakes]


def named_by_key(changes: Iterable[Change], game: KeyIndex) -> Iterator[Key]:
    """The rows that the changes come to name through foreign keys that are not ids."""
    for change in changes:
        for link in rows.foreign_keys(change.table):
            if change.after and not link.is_by_id and link.column in change.columns:
                table, column = link.target.table, link.target_column
                found = game.ids(table, {column: change.after[link.column]}, (column,))
                yield from ((table, pk) for pk in found)


def _left_naming(changes: Sequence[Change], since: Sequence[Change]) -> Iterator[Key]:
    """The rows that may still name a key which the changes take from its row."""
    for table in {change.table for change in changes if change.before}:
        for link in (link for link in row_links(links_to(table)) if not link.is_by_id):
            if lost := lost_values(link, changes):
                source = link.source.table
                yield from ((source, pk) for pk in link.ids_naming(lost))
                yield from (change.key for change in since if change.table == source)


def _ranks(changes: Sequence[Change], others: Iterable[Key], game: KeyIndex) -> dict[Key, int]:
    """`game` is as it was before the changes. New rows rank after the rows that it had."""
    ranks = {key: game.rank(*key) for key in (*others, *(c.key for c in changes if c.before))}
    added: Counter[tuple[Any, ...]] = Counter()
    for change in sorted((c for c in changes if c.before is None), key=lambda c: c.key):
        table, row = change.table, change.rows[0]
        key = table, *(row[column] for column in key_columns(table))
        ranks[change.key] = len(game.ids(table, row)) + added[key]
        added[key] += 1
    return {key: rank for key, rank in ranks.items() if rank}


@dataclass(frozen=True)
class Patch:
    """Its ids only tie its rows to each other. They are never taken for another game's."""

    changes: list[Change]
    #: Unchanged rows that the changes refer to, or that keep naming a key which they change.
    context: dict[Key, Row] = field(default_factory=dict)
    #: For a row that shares its key with earlier rows, how many there are. All are in the patch.
    ranks: dict[Key, int] = field(default_factory=dict)
    #: Added rows that take a place among older ones, as when a deletion is undone.
    restored: frozenset[Key] = frozenset()
    #: What added rows hold in the columns that the panel does not model.
    extras: dict[Key, Row] = field(default_factory=dict)

    @classmethod
    def of(cls, changes: Sequence[Change], since: Sequence[Change] = ()) -> "Patch":
        """`since` leads from the state after the changes to the workspace as it is now."""
        game = KeyIndex(rows.undone(combine([*changes, *since])))
        # A move is for one database alone, but its room is found by key like any other.
        rooms = {
            (rows.ROOMS, r["room_id"]) for c in changes if c.table == rows.MOVES for r in c.rows
        }
        changes = [change for change in changes if change.table != rows.MOVES]
        others = {*named_by_key(changes, game), *_left_naming(changes, since), *rooms}
        context = relied_on(changes, game) | with_their_keys(game.rows(others), game)
        for change in changes:
            context.pop(change.key, None)
        added = [change.key for change in changes if change.before is None]
        last = {table: max(game.all_ids(table), default=0) for table in {key[0] for key in added}}
        restored = frozenset(key for key in added if key[1] < last[key[0]])
        return cls(changes, context, _ranks(changes, context, game), restored, extras.fetch(added))

    @cached_property
    def by_key(self) -> dict[Key, Change]:
        return rows.by_key(self.changes)

    @cached_property
    def first_forms(self) -> dict[Key, Row]:
        """Each row as it was before the patch, or as it is added."""
        return self.context | {change.key: change.rows[0] for change in self.changes}

    @cached_property
    def last_forms(self) -> dict[Key, Row]:
        """The rows that exist after the patch."""
        return self.context | {c.key: c.after for c in self.changes if c.after}

    def adds(self, key: Key) -> bool:
        return key in self.by_key and self.by_key[key].before is None

    def renumbered(self, numbering: Numbering) -> "Patch":
        new = numbering.key
        return Patch(
            list(map(numbering.change, self.changes)),
            {new(key): numbering.row(key[0], row) for key, row in self.context.items()},
            {new(key): rank for key, rank in self.ranks.items()},
            frozenset(map(new, self.restored)),
            {new(key): values for key, values in self.extras.items()},
        )

    def to_json(self) -> dict[str, Any]:
        keyed = {name: getattr(self, name) for name in ("context", "ranks", "extras")}
        return {
            "changes": rows.packed(self.changes),
            "restored": sorted(map(list, self.restored)),
            **{name: [[*key, value] for key, value in keyed[name].items()] for name in keyed},
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Patch":
        context, ranks, unmodelled = (
            {(table, pk): value for table, pk, value in data[name]}
            for name in ("context", "ranks", "extras")
        )
        restored = frozenset((table, pk) for table, pk in data["restored"])
        return cls(rows.unpacked(data["changes"]), context, ranks, restored, unmodelled)
