"""Running a release's SQL on the game's database."""

from collections.abc import Callable, Sequence

import pymysql
from pymysql.constants import ER
from pymysql.cursors import Cursor

from reldens_admin.sync.export.text import listed, quoted
from reldens_admin.sync.rows import STATES, columns_of
from reldens_admin.sync.sources.database import Address, reason, refuse_if_busy
from reldens_admin.sync.sql.statements import split
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError

_DRIFT = "can't be set to the value of '"


class Unfinished(UserError):
    """The game may have the release, so it must stay on record until a retry says so."""


def _explain(error: pymysql.Error) -> str:
    if error.args and error.args[0] == ER.WRONG_VALUE_FOR_VAR:
        row = reason(error).partition(_DRIFT)[2].removesuffix("'")
        return f"In the game, {row}. Deal with that there, or try again to see what has changed."
    return f"The game's database said: {reason(error)}."


def _saved_states(cursor: Cursor, player_ids: Sequence[int]) -> list[Row]:
    if not player_ids:
        return []
    columns = columns_of(STATES)
    cursor.execute(
        f"SELECT {quoted(columns)} FROM `{STATES}` WHERE `player_id` IN ({listed(player_ids)})"
    )
    return [dict(zip(columns, values, strict=True)) for values in cursor.fetchall()]


def run(
    address: Address, sql: str, player_ids: Sequence[int], enclose: Callable[[Cursor], None]
) -> tuple[list[str], list[Row]]:
    """Apply it as `mysql < file` would. Returns the notes that it printed, and where it leaves
    these players. What `enclose` writes is committed with it.
    """
    statements = [statement.text for statement in split("the release", sql)]
    notes: list[str] = []
    with address.cursor() as cursor:
        try:
            for statement in statements[: statements.index("COMMIT")]:
                cursor.execute(statement)
                notes += [note for (note,) in cursor.fetchall()]
            states = _saved_states(cursor, player_ids)
            enclose(cursor)
        except pymysql.Error as error:
            refuse_if_busy(error)
            raise UserError(_explain(error)) from None
        try:
            cursor.execute("COMMIT")
        except pymysql.Error as error:
            raise Unfinished(f"The game did not confirm it: {reason(error)}.") from None
    return notes, states
