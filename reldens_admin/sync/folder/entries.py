"""The rows in a file, each with where it was found."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache

from reldens_admin.sync.folder import layout, values
from reldens_admin.sync.folder.parser import BadFile, Node
from reldens_admin.sync.folder.writer import needs_rank, part_tables, written_columns
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.ownership import parent_of
from reldens_admin.workspace.portable import Name
from reldens_admin.workspace.tables import content_tables

HEADER_KEYS = ("format", "reldens")


@dataclass(eq=False, slots=True)
class Entry:
    table: str
    #: Portable. Inside its parent, it lacks that column until the entries are named.
    row: Row
    #: The entry that it is written inside. Once they are named, also one that it names.
    parent: "Entry | None"
    path: str
    columns: Sequence[str]
    #: Of the row, and then of each of those columns.
    lines: Sequence[int]
    rank: int = 0
    name: Name = None

    def line(self, column: str = "") -> int:
        return dict(zip(self.columns, self.lines[1:], strict=True)).get(column, self.lines[0])

    def bad(self, column: str, reason: str) -> BadFile:
        return BadFile(self.path, self.line(column), f"{column}: {reason}" if column else reason)


def suggestion(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word[:100], known, 1)
    return f" Did you mean {close[0]}?" if close else ""


def mapping(path: str, node: Node, of: str) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise BadFile(path, node.line, f"Expected {of}, each with a colon after its name.")
    return node.value


def read_format(path: str, document: Node) -> Node:
    """Checks the format's number, and returns the node of the Reldens version."""
    found = mapping(path, document, "format and reldens")
    number, version = (found.get(key, Node("missing", 1)) for key in HEADER_KEYS)
    if number.value != str(layout.FORMAT):
        raise BadFile(
            path,
            number.line,
            f"The format is {str(number.value)[:20]}, and this Reldens Admin reads format "
            f"{layout.FORMAT}. Use the same release on both sides.",
        )
    return version


def read_entries(path: str, document: Node, *, skip: Collection[str] = ()) -> Iterator[Entry]:
    """Each row, followed by those inside it. Raises BadFile."""
    for table, node in mapping(path, document, "tables").items():
        if table in content_tables():
            yield from _rows(path, table, node, None)
        elif table not in skip:
            reason = f"There is no table {table[:80]}.{suggestion(table, content_tables())}"
            raise BadFile(path, node.line, reason)


def _rows(path: str, table: str, node: Node, parent: Entry | None) -> Iterator[Entry]:
    if not isinstance(node.value, list):
        raise BadFile(path, node.line, f"{table}: Expected rows, each beginning with a dash.")
    for item in node.value:
        yield (entry := _row(path, table, item, parent))
        for child in part_tables(table):
            if child in item.value:
                yield from _rows(path, child, item.value[child], entry)


@cache
def _allowed(table: str, is_nested: bool) -> set[str]:
    rank = [layout.RANK] * needs_rank(table, is_nested=is_nested)
    return {*written_columns(table, is_nested=is_nested), *part_tables(table), *rank}


def _row(path: str, table: str, node: Node, parent: Entry | None) -> Entry:
    found, is_nested = mapping(path, node, "columns"), parent is not None
    if not found.keys() <= (allowed := _allowed(table, is_nested)):
        name = next(name for name in found if name not in allowed)
        reason = f"A row of {table} has no {name[:80]} here.{_hint(table, name, allowed)}"
        raise BadFile(path, found[name].line, reason)
    columns, lines = written_columns(table, is_nested=is_nested), array("I", [node.line])
    entry = Entry(table, {}, parent, path, columns, lines)
    try:
        for name in columns:
            if name not in found:
                raise BadFile(path, node.line, f"This row of {table} lacks its {name}.")
            entry.row[name] = values.reader(table, name)(found[name].value)
            lines.append(found[name].line)
        if (name := layout.RANK) in found:
            entry.rank = values.number(found[name].value)
    except ValueError as error:
        raise BadFile(path, found[name].line, f"{name}: {error}") from None
    return entry


def _hint(table: str, name: str, allowed: Collection[str]) -> str:
    if (parent := parent_of(table)) and parent.column == name:
        return " It belongs to the row that it is written inside."
    if name in content_tables()[table].columns():
        return " Files hold no ids, and nothing that the running game writes."
    return suggestion(name, allowed)
