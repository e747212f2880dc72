"""Rows as the text of a file, each with its parts inside it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from reldens_admin.engine.versions import Version
from reldens_admin.sync.folder import layout, scalars
from reldens_admin.sync.folder.order import arranged
from reldens_admin.workspace.changes import Key, Row
from reldens_admin.workspace.keys import KeyIndex, key_columns
from reldens_admin.workspace.ownership import children_of, is_part, parent_key, parent_of
from reldens_admin.workspace.portable import Portable, portable_columns
from reldens_admin.workspace.tables import content_tables


def header(version: Version) -> str:
    return f"format: {layout.FORMAT}\nreldens: {scalars.inline(version.name)}\n"


@cache
def part_tables(table: str) -> list[str]:
    return sorted(model.table for model in children_of(content_tables()[table]))


@cache
def written_columns(table: str, *, is_nested: bool) -> tuple[str, ...]:
    """Its key comes first. A row inside its parent need not name it."""
    parent = parent_of(table)
    columns = dict.fromkeys((*key_columns(table), *portable_columns(table)))
    return tuple(c for c in columns if not (is_nested and parent and c == parent.column))


def needs_rank(table: str, *, is_nested: bool) -> bool:
    """Parts that share a key are in one list, so their order tells them apart."""
    return not (is_nested and is_part(content_tables()[table]))


class Writer:
    """Writes the workspace's rows that it is given: by table, parents first, and in id order."""

    def __init__(self, tables: Iterable[tuple[str, Mapping[int, Row]]]) -> None:
        self._index = KeyIndex()
        self.portable = Portable(self._index)
        #: By table, the portable rows that have no parent among these.
        self.tops: dict[str, dict[int, Row]] = defaultdict(dict)
        self._parts: dict[tuple[str, Key], dict[int, Row]] = defaultdict(dict)
        given: dict[str, set[int]] = defaultdict(set)
        for table, rows in tables:
            given[table].update(rows)
            for pk, row in rows.items():
                if (parent := parent_key(table, row)) and parent[1] in given[parent[0]]:
                    self._parts[table, parent][pk] = self.portable.row(table, row)
                else:
                    self.tops[table][pk] = self.portable.row(table, row)

    def text(self, table: str, rows: dict[int, Row]) -> str:
        """Of some of the `tops`."""
        return "".join(self._lines(table, rows, ""))

    def _lines(self, table: str, rows: dict[int, Row], indent: str) -> Iterator[str]:
        yield f"{indent}{table}:\n"
        is_nested, inner = bool(indent), f"{indent}    "
        for pk in arranged(table, rows):
            start = f"{indent}  - "
            for column in written_columns(table, is_nested=is_nested):
                yield f"{start}{column}: {scalars.spell(rows[pk][column], f'{inner}  ')}\n"
                start = inner
            if needs_rank(table, is_nested=is_nested) and (rank := self._index.rank(table, pk)):
                yield f"{inner}{layout.RANK}: {rank}\n"
            if start != inner:  # A link to its parent is all that it has.
                yield f"{start}{{}}\n"
            for child in part_tables(table):
                if parts := self._parts.get((child, (table, pk))):
                    yield from self._lines(child, parts, inner)
