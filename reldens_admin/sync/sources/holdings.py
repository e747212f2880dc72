"""Counting, in a game's database, how many players hold each row."""

from collections.abc import Collection, Mapping

from pymysql.cursors import Cursor

from reldens_admin.sync.export.text import quoted
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace import holdings


def count_holdings(cursor: Cursor, readable: Mapping[str, Collection[str]]) -> list[Values]:
    """`readable` has each table's columns, in lower case. Any other table counts as empty."""
    counts = {}
    for held_in in holdings.declarations():
        groups = list(filter(None, (held_in.column, held_in.detail)))
        if all(
            name.lower() in readable.get(held_in.table, ()) for name in (*groups, held_in.holder)
        ):
            cursor.execute(
                f"SELECT COUNT(DISTINCT `{held_in.holder}`), {quoted(groups)} "
                f"FROM `{held_in.table}` WHERE `{held_in.column}` IS NOT NULL "
                f"GROUP BY {quoted(groups)}"
            )
            for number, value, *detail in cursor.fetchall():
                counts[str(held_in), value, next(iter(detail), None)] = number
    return holdings.as_rows(counts)
