"""Where a player is saved, and what the environment would make of that at login."""

from dataclasses import replace

from players.standing import Whereabouts, named_room
from reldens_admin.engine.game import Game
from reldens_admin.engine.login import Login
from reldens_admin.support.reading.people import Person
from reldens_admin.support.reading.world import look_into, read_rooms
from reldens_admin.sync.queries import GameDatabase


def read_place(
    database: GameDatabase, person: Person, login: Login, workspace: Game, choose: str | None
) -> Whereabouts:
    """`choose` is the id of the room that the player might choose at login."""
    rooms = read_rooms(database)
    login = Login(replace(login.game, rooms=rooms))
    offered = sorted(login.rooms_on_offer(person.account), key=str)
    # The game applies a choice only over a saved state.
    chosen = named_room(login.game, offered, choose) if person.state else None
    shown = [room for room in (rooms.get(person.room_id), chosen) if room]
    login = look_into(database, login, workspace, shown)
    return Whereabouts.of(login, person.account, person.state, offered, chosen)
