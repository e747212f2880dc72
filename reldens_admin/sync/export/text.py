"""Values and conditions as MySQL text."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from reldens_admin.workspace.changes import Row

_T = TypeVar("_T")
#: A letter takes up to four bytes.
_LETTERS_AT_ONCE = 200_000
_ESCAPES = {"'": "''", "\\": "\\\\", "\0": "\\0", "\n": "\\n", "\r": "\\r", "\x1a": "\\Z"}
_TO_ESCAPE = re.compile(f"[{re.escape(''.join(_ESCAPES))}]")


def _escape(letter: re.Match[str]) -> str:
    return _ESCAPES[letter[0]]


def literal(value: Any) -> str:
    if isinstance(value, int):
        return f"{value:d}"
    if value is None:
        return "NULL"
    if isinstance(value, str):
        return f"'{_TO_ESCAPE.sub(_escape, value)}'"
    return f"X'{value['hex']}'" if isinstance(value, dict) else str(int(value))


def listed(values: Iterable[Any]) -> str:
    return ", ".join(map(literal, values))


def quoted(columns: Iterable[str]) -> str:
    return ", ".join(f"`{column.replace('`', '``')}`" for column in columns)


def _equations(row: Row, columns: Iterable[str], equals: str = "=") -> list[str]:
    return [f"`{column}` {equals} {literal(row[column])}" for column in columns]


def assign(row: Row, columns: Iterable[str]) -> str:
    return ", ".join(_equations(row, columns))


def find(row: Row, columns: Iterable[str], equals: str = "=") -> str:
    """A condition that compares as the game's indexes do, and can use them."""
    return " AND ".join(_equations(row, columns, equals))


def as_bytes(column: str) -> str:
    """A column as UTF-8, whatever its character set.

    Its collation would take other letter case, other accents and most emoji for the same text.
    """
    return f"CAST(CONVERT({quoted([column])} USING utf8mb4) AS BINARY)"


def _is(column: str, value: Any) -> str:
    subject = as_bytes(column) if isinstance(value, str) else quoted([column])
    return f"{subject} <=> {literal(value)}"


def holds(rows: Iterable[Row], columns: Iterable[str]) -> str:
    """A condition: these columns are, byte for byte, as one of the rows has them."""
    columns = list(columns)
    options = (" AND ".join(_is(column, row[column]) for column in columns) for row in rows)
    return f"({' OR '.join(dict.fromkeys(options))})"


def one_line(text: str) -> str:
    """Text that cannot break out of a comment."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def message(text: str) -> str:
    """A literal that MySQL's error will quote whole. It stops at a comma."""
    return literal(one_line(text).replace(",", " "))


def in_batches(items: Iterable[_T], most: int, size: Callable[[_T], int]) -> Iterator[list[_T]]:
    """At most `most` at a time, and few enough letters for a `max_allowed_packet` of 1 MB."""
    batch: list[_T] = []
    letters = 0
    for item in items:
        letters += (own := size(item))
        if batch and (len(batch) == most or letters > _LETTERS_AT_ONCE):
            yield batch
            batch, letters = [], own
        batch.append(item)
    if batch:
        yield batch
