"""Moving players. A move is a row of its own, since the saved states are only a mirror."""

from dataclasses import dataclass

from django.db.models import QuerySet

from players.logins import login_for
from players.models import Player, PlayerMove, PlayerQuerySet
from reldens_admin.engine.login import Account, Obstacle, State
from reldens_admin.panel.wording import counted
from reldens_admin.workspace import actions, loader, tables
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError

MAX_MOVES = 10_000
_TABLE = PlayerMove.table


@dataclass(frozen=True)
class Outcome:
    moved: int
    #: The guests who were left where they are, because the room is closed to them.
    guests: int


def _ids(players: PlayerQuerySet) -> "QuerySet[Player, int]":
    return players.order_by().values_list("pk", flat=True)


def _who(player_ids: list[int]) -> str:
    if len(player_ids) == 1:
        return str(Player.objects.get(pk=player_ids[0]))
    return counted(len(player_ids), "player")


def _row(pk: int, player_id: int, saved: State | None, to: State) -> Row:
    return {"id": pk, "player_id": player_id, **to._asdict()} | {
        "from_room_id": saved and saved.room_id,
        "from_x": saved.x if saved else 0,
        "from_y": saved.y if saved else 0,
        "creates_state": int(saved is None),
    }


def _replace(old: dict[int, Row], new: dict[int, Row]) -> None:
    """In two statements: saving thousands of rows one by one would hold up every other writer."""
    doomed = PlayerMove._base_manager.filter(pk__in=old)
    doomed._raw_delete(doomed.db)
    columns = list(PlayerMove.columns())
    tables.insert_many(PlayerMove, columns, ([row[c] for c in columns] for row in new.values()))
    for pk in old | new:
        actions.current_draft().record(Change(_TABLE, pk, old.get(pk), new.get(pk)))


def check_count(count: int) -> None:
    if count > MAX_MOVES:
        raise UserError(
            f"At most {MAX_MOVES:,} players can be chosen at once. Narrow the list with a filter."
        )


def move(players: PlayerQuerySet, to: State, *, author: object) -> Outcome:
    """Move the players, in place of any move that they had. Refuses a place they would stick in."""
    check_count(players.count())
    with actions.action("Move", author=author) as draft:
        login = login_for(loader.load_game(), [to.room_id])
        if obstacle := next(login.obstacles(Account(), to), None):
            raise UserError(f"Nobody was moved. {obstacle.explanation}")
        everyone = list(Player.objects.filter(pk__in=_ids(players)).order_by("pk").plain())
        admitted = {
            pk: saved
            for pk, account, saved in everyone
            if Obstacle.CLOSED_TO_GUESTS not in login.obstacles(account, to)
        }
        if everyone and not admitted:
            raise UserError(f"Nobody was moved. {Obstacle.CLOSED_TO_GUESTS.explanation}")
        old = PlayerMove.rows(player_id__in=admitted)
        ids = {row["player_id"]: pk for pk, row in old.items()}
        first_id = draft.next_id(PlayerMove)
        ids |= {pk: n for n, pk in enumerate(sorted(admitted.keys() - ids.keys()), first_id)}
        _replace(old, {ids[pk]: _row(ids[pk], pk, saved, to) for pk, saved in admitted.items()})
        draft.label = f"Move {_who(list(admitted))} to {login.scene(to)}"
    return Outcome(len(admitted), len(everyone) - len(admitted))


def cancel(players: PlayerQuerySet, *, author: object) -> int:
    """Drop these players' moves, and say how many there were."""
    with actions.action("Cancel", author=author) as draft:
        old = PlayerMove.rows(player_id__in=_ids(players))
        check_count(len(old))
        _replace(old, {})
        draft.label = f"Cancel the move of {_who([row['player_id'] for row in old.values()])}"
    return len(old)
