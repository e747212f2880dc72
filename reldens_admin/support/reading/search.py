"""Finding players by a name, a username, an e-mail address or an id."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reldens_admin.engine.collation import fold
from reldens_admin.sync.queries import GameDatabase

MOST_FOUND = 50


class Found(NamedTuple):
    #: None for an account that has no character.
    id: int | None
    name: str | None
    username: str | None
    email: str | None
    role_id: int | None
    status: str | None
    room_name: str | None


def _literal(text: str) -> str:
    """For LIKE ... ESCAPE '!', which means the same in every SQL mode."""
    return re.sub("[!%_]", r"!\g<0>", text)


def _ids(database: GameDatabase, table: str, column: str, pattern: str) -> list[int]:
    order = "" if table == "players" else f"ORDER BY {column}"
    sql = f"SELECT id FROM {table} WHERE {column} LIKE %s ESCAPE '!' {order} LIMIT %s"
    return database.all(int, sql, pattern, MOST_FOUND + 1)


def _player_ids(database: GameDatabase, text: str) -> Iterator[int]:
    """No index starts with a player's name, so this reads through one that holds the names.

    Unsorted, it can stop as soon as it has enough. The exact name may then be still to come.
    """
    containing = _ids(database, "players", "name", f"%{_literal(text)}%")
    yield from containing
    if len(containing) > MOST_FOUND:
        yield from _ids(database, "players", "name", _literal(text))
    if re.fullmatch("[0-9]{1,10}", text):
        yield int(text)


def _user_ids(database: GameDatabase, text: str, with_email: bool) -> Iterator[int]:
    for column in ("username", "email") if with_email else ("username",):
        yield from _ids(database, "users", column, f"{_literal(text)}%")


def _describe(
    database: GameDatabase, player_ids: list[int], user_ids: list[int], with_email: bool
) -> list[Found]:
    columns = (
        f"p.id, p.name, u.username, {'u.email' if with_email else 'NULL'}, u.role_id, u.status"
    )
    room = "LEFT JOIN players_state s ON s.player_id = p.id LEFT JOIN rooms r ON r.id = s.room_id"
    return database.all(
        Found,
        f"""
        SELECT {columns}, r.name FROM players p LEFT JOIN users u ON u.id = p.user_id {room}
        WHERE p.id IN %s
        UNION
        SELECT {columns}, r.name FROM users u LEFT JOIN players p ON p.user_id = u.id {room}
        WHERE u.id IN %s
        """,
        player_ids or [None],
        user_ids or [None],
    )


def search(database: GameDatabase, text: str, *, with_email: bool) -> list[Found]:
    """Exact matches first. More than `MOST_FOUND` means that there may be others."""
    wanted = fold(text)

    def rank(found: Found) -> tuple[bool, str]:
        keys = (found.name, found.username, found.email, found.id)
        is_exact = any(fold(str(key)) == wanted for key in keys if key is not None)
        return not is_exact, fold(found.name or found.username or "")

    player_ids, user_ids = _player_ids(database, text), _user_ids(database, text, with_email)
    return sorted(_describe(database, list(player_ids), list(user_ids), with_email), key=rank)


def newest(database: GameDatabase, *, with_email: bool) -> list[Found]:
    ids = database.all(int, "SELECT id FROM players ORDER BY id DESC LIMIT %s", MOST_FOUND)
    found = _describe(database, ids, [], with_email)
    return sorted(found, key=lambda each: each.id or 0, reverse=True)
