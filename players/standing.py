"""A saved state as pages show it: with its room, its scene and the game's verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import prefetch_related_objects
from django.utils.html import format_html

from players.logins import login_for
from players.models import Player
from reldens_admin.engine.game import Game
from reldens_admin.engine.login import Account, Login, Obstacle, State
from reldens_admin.engine.rows import Room


@dataclass(frozen=True)
class Standing:
    state: State | None
    room: Room | None
    scene: str
    obstacles: list[Obstacle]
    is_scattered: bool

    @classmethod
    def of(cls, login: Login, account: Account, state: State | None) -> "Standing":
        return cls(
            state=state,
            room=login.game.rooms.get(state.room_id) if state else None,
            scene=login.scene(state) if state else "",
            obstacles=list(login.obstacles(account, state)),
            is_scattered=bool(state and login.scatters(account, state)),
        )

    @property
    def is_refused(self) -> bool:
        return any(obstacle.refuses_join for obstacle in self.obstacles)


def add_standings(players: Sequence[Any], game: Game, also: Room | None = None) -> Login:
    """Give each player a `standing` and, if a move waits, a `next_standing`."""
    rows: Sequence[Player] = players
    prefetch_related_objects(rows, "user", "states", "moves")
    places = [place for row in rows for place in (row.saved_state, row.move) if place]
    login = login_for(game, [also.id if also else None, *(place.room_id for place in places)])
    for player in players:
        player.standing = Standing.of(login, player.account, player.saved_state)
        player.next_standing = player.move and Standing.of(login, player.account, player.move.state)
    return login


def join_badge(standing: Standing) -> str:
    tone = "error" if standing.is_refused else "warning" if standing.obstacles else "success"
    label = standing.obstacles[0].label if standing.obstacles else "Can join"
    return format_html('<span class="badge {}">{}</span>', tone, label)


@dataclass(frozen=True)
class Whereabouts:
    """Where a login puts a player: at the saved state, or in the room that they choose."""

    saved: Standing
    offered: list[Room]
    chosen: Standing | None

    @classmethod
    def of(
        cls,
        login: Login,
        account: Account,
        state: State | None,
        offered: list[Room],
        chosen: Room | None,
    ) -> "Whereabouts":
        choice = Standing.of(login, account, login.state_on_choosing(chosen)) if chosen else None
        return cls(Standing.of(login, account, state), offered, choice)


def named_room(game: Game, rooms: list[Room], room_id: str | None) -> Room | None:
    """The room with this id, else the one where new players start, else the first."""
    by_id = {str(room.id): room for room in rooms}
    start = game.starting_room
    return by_id.get(room_id or "") or by_id.get(str(start and start.id)) or next(iter(rooms), None)
