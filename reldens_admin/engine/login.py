"""The state that the game builds for a player at login, and its verdict on the join."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from reldens_admin.engine import js
from reldens_admin.engine.game import Game
from reldens_admin.engine.maps import TiledMap
from reldens_admin.engine.rows import ReturnPoint, Room

SELECTION = "client/rooms/selection"
GUESTS = "server/players/guestUser"
NEW_USERS = "server/players/initialUser"
ADMIN_ROLE = "server/admin/roleId"
BANNED_STATUS = "0"
#: The scene that the game derives for a room that it cannot find.
UNKNOWN_SCENE = "Map"
#: In pixels. A player this near to the default return point keeps their place.
_SCATTER_THRESHOLD = 50


class State(NamedTuple):
    room_id: int | None
    x: int
    y: int
    dir: str

    @classmethod
    def at(cls, point: ReturnPoint) -> "State":
        return cls(point.room_id, point.x, point.y, point.direction)


class Account(NamedTuple):
    """Both are None for a player whose user is unknown."""

    role_id: int | None = None
    status: str | None = None


class Obstacle(Enum):
    """What keeps a player from playing, in the order in which the game meets it."""

    BANNED = "Banned", "The user's status is 0, so the game refuses the login."
    NO_STATE = "No saved state", "With no saved state, the game has no room to put the player in."
    NO_ROOM = "No room", "The saved state names no room that exists."
    DISABLED = "Room is disabled", "The room is disabled, so the game does not serve it."
    NEVER_OPENS = "Room never opens", "An error in the room keeps the game from creating it."
    CLOSED_TO_GUESTS = "Guest in a closed room", "The room does not let guests in (allowGuest)."
    OFF_MAP = "Off the map", "The position is outside the room's map."
    IN_WALL = "Inside a wall", "The position is on a tile of a collisions layer."

    def __init__(self, label: str, explanation: str) -> None:
        self.label, self.explanation = label, explanation

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def refuses_join(self) -> bool:
        return self not in (Obstacle.OFF_MAP, Obstacle.IN_WALL)


@dataclass
class Login:
    """How one game treats the players who log in."""

    game: Game
    #: The ids of the rooms that the engine fails to create.
    never_open: Collection[int | None] = ()
    _maps: dict[int, TiledMap | None] = field(default_factory=dict, init=False)

    def scene(self, state: State) -> str:
        """Derived at every login, and never stored."""
        room = self.game.rooms.get(state.room_id)
        return room.name if room else UNKNOWN_SCENE

    @cached_property
    def banned_statuses(self) -> list[str]:
        by_plugin = self.game.plugin and self.starting_status != BANNED_STATUS
        return [BANNED_STATUS] if self.game.version.bans_by_status or by_plugin else []

    def is_banned(self, account: Account) -> bool:
        return account.status in self.banned_statuses

    @property
    def starting_status(self) -> str:
        return js.to_string(self.game.config.get(f"{NEW_USERS}/status"))

    def _roles_at(self, path: str, default: int | None = None) -> list[int]:
        role = js.to_string(self.game.config.get(path, default))
        return [int(role)] if re.fullmatch("[1-9][0-9]{0,9}", role) else []

    @cached_property
    def guest_roles(self) -> list[int]:
        return self._roles_at(f"{GUESTS}/roleId")

    @cached_property
    def player_roles(self) -> list[int]:
        return self._roles_at(f"{NEW_USERS}/roleId")

    @cached_property
    def admin_roles(self) -> list[int]:
        """The role that can log in to the game's own admin. Without the setting, it is 1."""
        return self._roles_at(ADMIN_ROLE, 1)

    @cached_property
    def role_names(self) -> dict[int, str]:
        """The game has no list of roles, but its settings name these."""
        players = dict.fromkeys(self.player_roles, "player")
        guests = dict.fromkeys(self.guest_roles, "guest")
        return players | guests | dict.fromkeys(self.admin_roles, "admin")

    def is_guest(self, account: Account) -> bool:
        # 39.8 goes by the e-mail's domain, but gives each guest both. The role betrays no address.
        return account.role_id in self.guest_roles

    @property
    def has_guests(self) -> bool:
        return js.truthy(self.game.config.get("client/general/users/allowGuest"))

    @cached_property
    def _guests_go_anywhere(self) -> bool:
        return js.truthy(self.game.config.get(f"{GUESTS}/allowOnRooms", True))

    def admits_guests(self, room: Room) -> bool:
        everywhere = self._guests_go_anywhere and self.game.version.opens_rooms_to_guests
        return everywhere or js.truthy(room.custom.get("allowGuest"))

    def scatters(self, account: Account, state: State) -> bool:
        """Whether the game ignores the position, and picks a free tile at random."""
        room = self.game.rooms.get(state.room_id)
        if room is None or not js.truthy(room.custom.get("joinInRandomPlace")):
            return False
        always = f"joinInRandomPlace{'Guest' * self.is_guest(account)}Always"
        point = room.default_return_point
        if point is None or js.truthy(room.custom.get(always)):
            return True
        return max(abs(state.x - point.x), abs(state.y - point.y)) >= _SCATTER_THRESHOLD

    def map_of(self, room: Room) -> TiledMap | None:
        if room.id not in self._maps:
            found = self.game.files.map(room.map_filename)
            self._maps[room.id] = found if isinstance(found, TiledMap) else None
        return self._maps[room.id]

    def obstacles(self, account: Account, state: State | None) -> Iterator[Obstacle]:
        if self.is_banned(account):
            yield Obstacle.BANNED
        if state is None:
            yield Obstacle.NO_STATE
            return
        room = self.game.rooms.get(state.room_id)
        if room is None:
            yield Obstacle.NO_ROOM
            return
        if not room.is_enabled(self.game.version):
            yield Obstacle.DISABLED
        if room.id in self.never_open:
            yield Obstacle.NEVER_OPENS
        if self.is_guest(account) and not self.admits_guests(room):
            yield Obstacle.CLOSED_TO_GUESTS
        if tiled := self.map_of(room):
            tile = tiled.tile_at(state.x, state.y)
            if (tile is None or tile in tiled.walls) and not self.scatters(account, state):
                yield Obstacle.OFF_MAP if tile is None else Obstacle.IN_WALL

    def rooms_on_offer(self, account: Account) -> list[Room]:
        """The rooms that this user can choose at login, in place of the saved one."""
        if not js.truthy(self.game.config.get(f"{SELECTION}/allowOnLogin")):
            return []
        listed = js.to_string(self.game.config.get(f"{SELECTION}/loginAvailableRooms", "*"))
        names = set(listed.split(","))
        is_restricted = self.is_guest(account) and not self._guests_go_anywhere
        return [
            room
            for room in self.game.rooms.values()
            if (listed == "*" or room.name in names)
            and room.is_enabled(self.game.version)
            and (not is_restricted or self.admits_guests(room))
        ]

    def state_on_choosing(self, room: Room) -> State:
        if point := room.default_return_point:
            return State.at(point)
        return State(room.id, 2 * self._tile("width"), 2 * self._tile("height"), "down")

    def _tile(self, side: str) -> int:
        length = self.game.config.get(f"client/map/tileData/{side}")
        return length if type(length) is int else 32
