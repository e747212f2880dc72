"""Which of the players' moves still wait, once the game has been read again."""

from collections.abc import Iterable

from django.utils.text import Truncator

from players.models import PlayerMove, PlayerState
from reldens_admin.sync import rows
from reldens_admin.sync.export.players import PLACE, origin
from reldens_admin.sync.numbering import Numbering
from reldens_admin.sync.rows import MOVES, PLAYERS, ROOMS
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.tables import ids_by_table


class Moves:
    """Made before a pull replaces the mirrors. In another database, an id may be another player."""

    def __init__(self, released: Iterable[Change]) -> None:
        self._moves = PlayerMove.rows()
        moves = (*self._moves.values(), *(change.rows[0] for change in released))
        self._keys = {(PLAYERS, move["player_id"]) for move in moves}
        self._names = self._names_now()
        self._saved: dict[int, Row] = {}
        self._same: set[int] = set()

    def _names_now(self) -> dict[int, str]:
        return {key[1]: player["name"] for key, player in rows.fetch(self._keys).items()}

    def _is_at(self, move: Row, place: Row) -> bool:
        saved = self._saved.get(move["player_id"])
        return saved is not None and all(saved[column] == place[column] for column in PLACE)

    def awaits(self, move: Row) -> bool:
        """Ask only after `settle`."""
        is_open = move["player_id"] in self._same and not self._is_at(move, move)
        if not (is_open and rows.fetch([(ROOMS, move["room_id"])])):
            return False
        if move["creates_state"]:
            return move["player_id"] not in self._saved
        return self._is_at(move, origin(move))

    def settle(self, numbering: Numbering) -> list[str]:
        """Keep the moves that still wait. Returns a note on those that will not be made."""
        self._same = {pk for pk, _ in self._names_now().items() & self._names.items()}
        for _, ids in ids_by_table(self._keys):
            self._saved |= {s["player_id"]: s for s in PlayerState.rows(player_id__in=ids).values()}
        moves = {(MOVES, pk): numbering.row(MOVES, move) for pk, move in self._moves.items()}
        kept = {key: move if self.awaits(move) else None for key, move in moves.items()}
        rows.overwrite(kept)
        dropped = (
            move for key, move in moves.items() if not (kept[key] or self._is_at(move, move))
        )
        names = [self._names.get(move["player_id"], str(move["player_id"])) for move in dropped]
        note = (
            f"Dropped the moves of players who have moved since, or whose room is gone "
            f"({len(names):,}): {Truncator(', '.join(names)).chars(200)}"
        )
        return [note] if names else []
