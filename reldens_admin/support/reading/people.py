"""A player with their account and their saved state."""

from typing import NamedTuple

from reldens_admin.engine.login import Account, State
from reldens_admin.sync.queries import GameDatabase


class Person(NamedTuple):
    """Every id is the environment's own."""

    id: int
    name: str
    user_id: int
    username: str | None
    role_id: int | None
    status: str | None
    room_id: int | None
    room_name: str | None
    x: int | None
    y: int | None
    dir: str | None

    def __str__(self) -> str:
        return self.name

    @property
    def account(self) -> Account:
        return Account(self.role_id, self.status)

    @property
    def state(self) -> State | None:
        if self.x is None or self.y is None:
            return None
        return State(self.room_id, self.x, self.y, self.dir or "")


def find_people(database: GameDatabase, player_ids: list[int]) -> list[Person]:
    return database.all(
        Person,
        """
        SELECT p.id, p.name, p.user_id, u.username, u.role_id, u.status,
               s.room_id, r.name, s.x, s.y, s.dir
        FROM players p
        LEFT JOIN users u ON u.id = p.user_id
        LEFT JOIN players_state s ON s.player_id = p.id
        LEFT JOIN rooms r ON r.id = s.room_id
        WHERE p.id IN %s ORDER BY p.id
        """,
        player_ids or [None],
    )


def find_person(database: GameDatabase, player_id: int) -> Person | None:
    return next(iter(find_people(database, [player_id])), None)
