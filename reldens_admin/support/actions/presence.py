"""Telling who may be online from the database alone.

Reldens writes a login's `logout_date` whenever it saves the player, not only when they leave. So
a recent one proves nothing, and one that moves later proves that they were still there.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reldens_admin.support.models import Subject
from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import GameDatabase

QUIET_MINUTES = 30


class LastLogin(NamedTuple):
    user_id: int
    id: int
    #: Empty until the game first saves the player.
    saved_at: str
    seems_open: int


def last_logins(database: GameDatabase, people: Sequence[Person]) -> dict[int, LastLogin]:
    """By the account's id. The game writes these times in UTC, whatever the server's zone."""
    found = database.all(
        LastLogin,
        """
        SELECT l.user_id, l.id, COALESCE(CONCAT(l.logout_date), ''),
               l.logout_date IS NULL OR l.logout_date > UTC_TIMESTAMP() - INTERVAL %s MINUTE
        FROM users_login l
        JOIN (SELECT MAX(id) AS id FROM users_login WHERE user_id IN %s GROUP BY user_id) latest
          ON latest.id = l.id
        """,
        QUIET_MINUTES,
        [person.user_id for person in people] or [None],
    )
    return {login.user_id: login for login in found}


def seeming_online(database: GameDatabase, people: Sequence[Person]) -> list[Person]:
    accounts = {pk for pk, login in last_logins(database, people).items() if login.seems_open}
    return [person for person in people if person.user_id in accounts]


def online_after_all(database: GameDatabase, subjects: Iterable[Subject]) -> list[Subject]:
    """Those whom the game has saved since the action, under the login from before it."""
    watched = [subject for subject in subjects if subject.login_id]
    sql = "SELECT id, COALESCE(CONCAT(logout_date), '') FROM users_login WHERE id IN %s"
    ids = [subject.login_id for subject in watched] or [None]
    now = dict(database.all(lambda pk, saved_at: (pk, saved_at), sql, ids))
    return [s for s in watched if now.get(s.login_id, s.login_saved_at) != s.login_saved_at]
