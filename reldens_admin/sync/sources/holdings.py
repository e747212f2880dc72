"""Counting, in a game's database, how many players hold each row."""

from collections.abc import Collection, Mapping

from pymysql.cursors import Cursor

from reldens_admin.engine.content.players import REPEATED
from reldens_admin.sync.export.text import quoted
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace import holdings
from reldens_admin.workspace.declarations import HeldIn


def _repeats(cursor: Cursor, held_in: HeldIn) -> holdings.Counts:
    cursor.execute(
        f"SELECT held, COUNT(*) FROM (SELECT `{held_in.column}` AS held FROM `{held_in.table}` "
        f"GROUP BY `{held_in.column}`, `{held_in.holder}` HAVING COUNT(*) > 1) AS repeats "
        "WHERE held IS NOT NULL GROUP BY held"
    )
    return {(f"{held_in}{REPEATED}", value, None): number for value, number in cursor.fetchall()}


def count_holdings(
    cursor: Cursor, readable: Mapping[str, Collection[str]], tables: Mapping[str, list[Values]]
) -> list[Values]:
    """`readable` has each table's columns, in lower case. Any other table counts as empty."""
    counts: dict[tuple[str, int, int | None], int] = {}
    sources = set()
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
            counts |= _repeats(cursor, held_in) if held_in.counts_repeats else {}
            sources.add(str(held_in))
    return holdings.as_rows({**counts, **holdings.lacking(counts, sources, tables)})
