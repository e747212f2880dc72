"""Giving each entry the name that its row has in any database."""

from collections import Counter
from collections.abc import Hashable, Iterable

from reldens_admin.engine.collation import fold
from reldens_admin.sync.folder import layout
from reldens_admin.sync.folder.entries import Entry
from reldens_admin.sync.folder.writer import needs_rank
from reldens_admin.workspace.keys import key_columns
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.portable import (
    Name,
    Orphan,
    id_columns,
    in_words,
    is_known_by_id,
    name_from,
)
from reldens_admin.workspace.tables import content_tables

#: For each table, parents first: its entries in the order written, by their comparable names.
Named = dict[str, dict[Hashable, Entry]]


def comparable(name: Name) -> Hashable:
    """Equal for two names that the game takes for the same."""
    if isinstance(name, str):
        return fold(name)
    if isinstance(name, Orphan):
        return Orphan, name.missing_id
    return tuple(map(comparable, name)) if isinstance(name, tuple) else name


def _named(table: str, entries: list[Entry], earlier: Named) -> dict[Hashable, Entry]:
    found: dict[Hashable, Entry] = {}
    seen: Counter[Hashable] = Counter()
    parent, noun = parent_of(table), content_tables()[table]._meta.verbose_name
    for entry in entries:
        if parent and entry.parent:
            entry.row[parent.column] = entry.parent.name
        key = tuple([entry.row[column] for column in key_columns(table)])
        if not needs_rank(table, is_nested=entry.parent is not None):
            entry.rank = seen[same := comparable(key)]
            seen[same] += 1
        entry.name = name_from(key, entry.rank)
        if parent and not entry.parent:
            theirs = earlier[id_columns(table)[parent.column]]
            entry.parent = theirs.get(comparable(entry.row[parent.column]))
        if (other := found.setdefault(comparable(entry.name), entry)) is not entry:
            where = f"{other.path}:{other.line()}"
            raise entry.bad("", f"The {noun} {in_words(key)} is at {where} too. Keep one of them.")
    return found


def name_all(entries: Iterable[Entry]) -> Named:
    """Raises BadFile for two rows with one name."""
    by_table: dict[str, list[Entry]] = {table: [] for table in content_tables()}
    for entry in entries:
        by_table[entry.table].append(entry)
    named: Named = {}
    for table, found in by_table.items():
        named[table] = _named(table, found, named)
    return named


def name_before(entry: Entry) -> Hashable:
    """Of the row with the same key and one rank less."""
    return comparable(name_from(entry.name[:-1], entry.rank - 1))


def check_ranks(tables: Named) -> None:
    """In a whole game, a row's rank is the number of earlier rows with its key."""
    for table, found in tables.items():
        for entry in (entry for entry in found.values() if entry.rank):
            if is_known_by_id(table) or name_before(entry) not in found:
                raise entry.bad("", f"Number the {layout.RANK} of a key from 1, with no gap.")
