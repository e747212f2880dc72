"""What a rule about one row may know of the rest of the game.

A fact is a small value that is worked out from a few columns, and sees no others. So an edit of
any other column cannot change it, and one that leaves it equal concerns none of its readers.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from reldens_admin.engine.content.relations import Edit, Source

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")


@dataclass(frozen=True)
class Columns:
    table: str
    names: tuple[str, ...]


def columns(table: str, *names: str) -> Columns:
    return Columns(table, names)


@dataclass(frozen=True, eq=False)
class Fact(Generic[T_co]):
    function: Callable[..., T_co]
    reads: Collection[Columns]

    @property
    def name(self) -> str:
        return self.function.__name__

    def value(self, source: Source) -> T_co:
        return self.function(*(source.distinct(each.table, each.names) for each in self.reads))

    def is_touched(self, edits: Iterable[Edit]) -> bool:
        return any(
            edit.table == each.table and not set(each.names).isdisjoint(edit.columns)
            for edit in edits
            for each in self.reads
        )


def fact(*reads: Columns) -> Callable[[Callable[..., T]], Fact[T]]:
    """Make a fact of a function, which is given the distinct values of each set of columns."""
    return lambda function: Fact(function, reads)
