"""Values and conditions as MySQL text."""

from collections.abc import Iterable
from typing import Any

from reldens_admin.workspace.changes import Row

_ESCAPES = str.maketrans(
    {"'": "''", "\\": "\\\\", "\0": "\\0", "\n": "\\n", "\r": "\\r", "\x1a": "\\Z"}
)


def literal(value: Any) -> str:
    if value is None:
        return "NULL"
    return f"'{value.translate(_ESCAPES)}'" if isinstance(value, str) else str(int(value))


def listed(values: Iterable[Any]) -> str:
    return ", ".join(map(literal, values))


def quoted(columns: Iterable[str]) -> str:
    return ", ".join(f"`{column}`" for column in columns)


def _equations(row: Row, columns: Iterable[str]) -> list[str]:
    return [f"`{column}` = {literal(row[column])}" for column in columns]


def assign(row: Row, columns: Iterable[str]) -> str:
    return ", ".join(_equations(row, columns))


def find(row: Row, columns: Iterable[str]) -> str:
    """A condition that compares as the game's indexes do, and can use them."""
    return " AND ".join(_equations(row, columns))


def _is(column: str, value: Any) -> str:
    # The collation would take other letter case, other accents and most emoji for the same text.
    subject = f"CAST(`{column}` AS BINARY)" if isinstance(value, str) else f"`{column}`"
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
