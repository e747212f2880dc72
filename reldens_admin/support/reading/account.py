"""A player's account, and when it was used."""

from datetime import datetime, timedelta
from typing import NamedTuple

from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import GameDatabase

LOGINS_SHOWN = 10


class Details(NamedTuple):
    email: str | None
    created_at: datetime
    played_seconds: int
    login_count: int

    @property
    def played(self) -> timedelta:
        return timedelta(seconds=self.played_seconds)


class Character(NamedTuple):
    id: int
    name: str


class Visit(NamedTuple):
    login: datetime
    #: None while it lasts, and for good if the server stopped meanwhile.
    logout: datetime | None

    @property
    def length(self) -> timedelta | None:
        # A zero date comes as text.
        if isinstance(self.login, datetime) and isinstance(self.logout, datetime):
            return self.logout - self.login
        return None


def read_details(database: GameDatabase, person: Person, *, with_email: bool) -> Details | None:
    email = "email" if with_email else "NULL"
    sql = f"SELECT {email}, created_at, played_time, login_count FROM users WHERE id = %s"
    return database.first(Details, sql, person.user_id)


def read_other_characters(database: GameDatabase, person: Person) -> list[Character]:
    sql = "SELECT id, name FROM players WHERE user_id = %s AND id <> %s ORDER BY name"
    return database.all(Character, sql, person.user_id, person.id)


def read_logins(database: GameDatabase, person: Person) -> list[Visit]:
    """The latest first. The game records them for the account, not for the character."""
    sql = "SELECT login_date, logout_date FROM users_login WHERE user_id = %s ORDER BY id DESC"
    return database.all(Visit, f"{sql} LIMIT %s", person.user_id, LOGINS_SHOWN)
