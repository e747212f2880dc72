"""Rows that bring other rows along, and the two ways to walk that tree.

A row is a dataclass whose fields are columns, or relations made with `parts` and `target`. The
same declaration says what to load, and which rows an edit can affect, so the two cannot disagree.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Protocol, TypeVar, get_args, get_type_hints

Values = tuple[Any, ...]


class _Kind(type):
    """Without a metaclass, mypy does not see that a class can be the key of a cache."""


@dataclass
class Record(metaclass=_Kind):
    table: ClassVar[str]
    #: Which of the table's rows it stands for, as the values that some columns may hold.
    only: ClassVar[Mapping[str, Collection[Any]]] = {}

    id: int


RecordT = TypeVar("RecordT", bound=Record)


class Source(Protocol):
    """Where rows come from."""

    def rows(
        self, table: str, columns: Sequence[str], where: Mapping[str, Collection[Any]]
    ) -> Iterable[Values]:
        """The rows whose columns each hold one of the given values, in the order of their ids."""

    def distinct(self, table: str, columns: Sequence[str]) -> Collection[Values]: ...


class Edit(Protocol):
    """A change to one row."""

    @property
    def table(self) -> str: ...

    @property
    def rows(self) -> Sequence[Mapping[str, Any]]: ...

    @property
    def columns(self) -> Sequence[str]: ...


@dataclass(frozen=True)
class Relation:
    name: str
    to: type[Record]
    own_column: str
    their_column: str
    is_list: bool


def parts(column: str) -> Any:
    """The rows whose column holds this row's id."""
    return field(default_factory=list, kw_only=True, metadata={"join": ("id", column, True)})


def part(column: str) -> Any:
    """The one row whose column holds this row's id."""
    return field(default=None, kw_only=True, metadata={"join": ("id", column, False)})


def target(column: str) -> Any:
    """The row whose id this row's column holds."""
    return field(default=None, kw_only=True, metadata={"join": (column, "id", False)})


@cache
def columns_of(cls: type[Record]) -> tuple[str, ...]:
    return tuple(f.name for f in fields(cls) if not f.metadata)


@cache
def relations_of(cls: type[Record]) -> tuple[Relation, ...]:
    hints = get_type_hints(cls)
    joins = {f.name: f.metadata["join"] for f in fields(cls) if f.metadata}
    return tuple(Relation(name, get_args(hints[name])[0], *join) for name, join in joins.items())


@cache
def tables_of(cls: type[Record]) -> frozenset[str]:
    return frozenset({cls.table}).union(*(tables_of(each.to) for each in relations_of(cls)))


def load(cls: type[RecordT], source: Source, **where: Collection[Any]) -> list[RecordT]:
    """The matching rows, each with all that it brings."""
    if not all(where.values()):
        return []
    found = source.rows(cls.table, columns_of(cls), {**cls.only, **where})
    records = [cls(*values) for values in found]
    for relation in relations_of(cls):
        own, theirs = attrgetter(relation.own_column), attrgetter(relation.their_column)
        related = defaultdict(list)
        wanted = {relation.their_column: set(map(own, records)) - {None}}
        for row in load(relation.to, source, **wanted):
            related[theirs(row)].append(row)
        for record in records:
            if rows := related.get(own(record)):
                setattr(record, relation.name, rows if relation.is_list else rows[0])
    return records


def touched(
    cls: type[Record], source: Source, edits: Sequence[Edit], column: str = "id"
) -> set[Any]:
    """This column of each row that the edits reach, directly or through what it brings."""
    read = set(columns_of(cls))
    own = (edit for edit in edits if edit.table == cls.table and not read.isdisjoint(edit.columns))
    found = {row[column] for edit in own for row in edit.rows}
    for relation in relations_of(cls):
        joined = touched(relation.to, source, edits, relation.their_column)
        if relation.own_column == column:
            found |= joined
        elif joined:
            rows = source.rows(cls.table, [column], {relation.own_column: joined})
            found.update(value for (value,) in rows)
    return found - {None}
