"""What a rule about one row may know of the rest of the game.

A fact is a small value that is worked out from a few columns, and sees no others. So an edit of
any other column cannot change it, and one that leaves it equal concerns none of its readers.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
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
    inputs: Sequence["Columns | Fact[object]"]

    @property
    def name(self) -> str:
        return self.function.__name__

    @cached_property
    def parts(self) -> "list[Fact[object]]":
        """The facts that it is made from."""
        return [each for each in self.inputs if isinstance(each, Fact)]

    @cached_property
    def with_parts(self) -> "list[Fact[object]]":
        """It, and all that it is made from at any depth."""
        return [self, *(each for part in self.parts for each in part.with_parts)]

    @cached_property
    def own_columns(self) -> list[Columns]:
        return [each for each in self.inputs if isinstance(each, Columns)]

    @cached_property
    def columns(self) -> list[Columns]:
        return [each for fact in self.with_parts for each in fact.own_columns]

    def value(self, source: Source, value_of: "Callable[[Fact[object]], object]") -> T_co:
        return self.function(
            *(
                value_of(each)
                if isinstance(each, Fact)
                else source.distinct(each.table, each.names)
                for each in self.inputs
            )
        )


def any_touched(read: Sequence[Columns], edits: Iterable[Edit]) -> bool:
    return any(
        edit.table == each.table and not set(each.names).isdisjoint(edit.columns)
        for edit in edits
        for each in read
    )


def fact(*inputs: Columns | Fact[object]) -> Callable[[Callable[..., T]], Fact[T]]:
    """Make a fact of a function. It is given each other fact's value, or some columns' rows."""
    return lambda function: Fact(function, inputs)
