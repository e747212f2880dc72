"""The engine's verdict on the stored players: for a few at once, or remembered for all."""

import hashlib
from collections.abc import Iterable

from players.models import HeldPlayer, Player, PlayerState
from reldens_admin.engine.game import Game
from reldens_admin.engine.login import Login
from reldens_admin.workspace import loader, reports, tables
from reldens_admin.workspace.models import Report, Workspace

_HELD = HeldPlayer._meta.db_table
_INPUTS = (*loader.OUTLINE, PlayerState._meta.db_table)


def login_for(game: Game, room_ids: Iterable[int | None]) -> Login:
    """A Login that knows which of these rooms never open."""
    reports.refresh_rooms({game.rooms[pk].id for pk in room_ids if pk in game.rooms})
    broken = Report.objects.filter(bytes=None, room_id__isnull=False)
    return Login(game, set(broken.values_list("room_id", flat=True)))


def _fingerprint(workspace: Workspace, login: Login) -> str:
    inputs = [*map(workspace.stamp, _INPUTS), *sorted(map(str, login.never_open))]
    return hashlib.sha256(" ".join(inputs).encode()).hexdigest()


def refresh_held(game: Game) -> None:
    """Judge every player again, if the rooms, the config or the players have changed."""
    login = login_for(game, game.rooms)
    workspace = Workspace.load()
    if workspace.stamp(_HELD) == _fingerprint(workspace, login):
        return
    with Workspace.locked() as workspace:
        game = loader.load_game()
        login = login_for(game, game.rooms)
        if workspace.stamp(_HELD) == (fingerprint := _fingerprint(workspace, login)):
            return
        held = {
            pk: obstacle.key
            for pk, account, state in Player.objects.plain()
            if (obstacle := next(login.obstacles(account, state), None))
        }
        tables.empty(HeldPlayer)
        tables.insert_many(HeldPlayer, ["player_id", "obstacle"], held.items())
        workspace.stamps[_HELD] = fingerprint
        workspace.save(update_fields=["stamps"])
