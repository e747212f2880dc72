"""A player among the others: clan, scores and chat."""

from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from reldens_admin.support.reading.people import Person
from reldens_admin.sync.queries import GameDatabase

MESSAGES_SHOWN = 30


class Clan(NamedTuple):
    name: str
    level: int
    points: int
    owner_id: int
    owner_name: str | None
    members: int


class Scores(NamedTuple):
    total: int
    players_killed: int
    last_player_kill: datetime | None
    enemies_killed: int
    last_enemy_kill: datetime | None


class Channel(IntEnum):
    """The engine's ids for what players type. Its other types are the game's own notices."""

    ROOM = 1
    PRIVATE = 4
    TEAM = 8
    GLOBAL = 9


_PUBLIC = (Channel.ROOM, Channel.GLOBAL)


class Message(NamedTuple):
    id: int
    time: datetime
    type: int
    text: str
    room_name: str | None
    sender_id: int
    sender_name: str | None
    recipient_id: int | None
    recipient_name: str | None

    @property
    def channel(self) -> str:
        return Channel(self.type).name.title()

    @property
    def is_private(self) -> bool:
        return self.type not in _PUBLIC or self.recipient_id is not None


def read_clan(database: GameDatabase, person: Person) -> Clan | None:
    return database.first(
        Clan,
        """
        SELECT c.name, c.level, c.points, c.owner_id, o.name,
               (SELECT COUNT(*) FROM clan_members WHERE clan_id = c.id)
        FROM clan_members m JOIN clan c ON c.id = m.clan_id
        LEFT JOIN players o ON o.id = c.owner_id
        WHERE m.player_id = %s
        """,
        person.id,
    )


def read_scores(database: GameDatabase, person: Person) -> Scores | None:
    return database.first(
        Scores,
        "SELECT total_score, players_kills_count, last_player_kill_time, npcs_kills_count, "
        "last_npc_kill_time FROM scores WHERE player_id = %s ORDER BY id LIMIT 1",
        person.id,
    )


def _messages(database: GameDatabase, person: Person, role: str, private: bool) -> list[Message]:
    # `+ 0` keeps the server off the indexes of the type and the recipient, which span everybody.
    return database.all(
        Message,
        f"""
        SELECT c.id, c.message_time, c.message_type, c.message, r.name,
               c.player_id, s.name, c.private_player_id, t.name
        FROM chat c
        LEFT JOIN rooms r ON r.id = c.room_id
        LEFT JOIN players s ON s.id = c.player_id
        LEFT JOIN players t ON t.id = c.private_player_id
        WHERE c.{role} = %s AND c.message_type + 0 IN %s AND (%s OR c.private_player_id + 0 IS NULL)
        ORDER BY c.id DESC LIMIT %s
        """,
        person.id,
        [channel.value for channel in (Channel if private else _PUBLIC)],
        private,
        MESSAGES_SHOWN,
    )


def read_chat(database: GameDatabase, person: Person, *, with_private: bool) -> list[Message]:
    """The latest first. Private messages that are left out leave no gap and shorten no list."""
    found = set(_messages(database, person, "player_id", with_private))
    if with_private:
        found.update(_messages(database, person, "private_player_id", with_private))
    return sorted(found, key=lambda message: message.id, reverse=True)[:MESSAGES_SHOWN]
