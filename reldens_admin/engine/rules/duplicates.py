from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

RowT = TypeVar("RowT")


def duplicates(
    rows: Iterable[RowT], key: Callable[[RowT], Hashable]
) -> Iterator[tuple[RowT, RowT]]:
    """Each row whose key was already taken, after the row that took it.

    The first row is never the one at fault, so deleting any of them adds no new problem.
    """
    taken: dict[Hashable, RowT] = {}
    for row in rows:
        first = taken.setdefault(key(row), row)
        if first is not row:
            yield first, row
