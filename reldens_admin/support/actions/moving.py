"""Moving players at once."""

from dataclasses import replace
from typing import Any

from django import forms

from players.forms import PlaceForm
from reldens_admin.engine.login import Account, Login, Obstacle
from reldens_admin.panel.wording import counted
from reldens_admin.support.actions.kind import Case, Kind, Plan
from reldens_admin.support.actions.rows import STATES, GameRows, RowChange
from reldens_admin.support.reading.world import look_into, read_rooms
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError

_COLUMNS = ("room_id", "x", "y", "dir")


class Move(Kind, PlaceForm):
    slug, title = "move", "Move"
    template = "support/actions/move.html"

    to = forms.TypedChoiceField(coerce=int, widget=forms.HiddenInput)

    def __init__(self, case: Case, data: Any = None) -> None:
        """The room is chosen first, and alone."""
        self._wanted = data.get("to") if data else None
        super().__init__(case, data if data and "x" in data else None)

    def prepare(self, rows: GameRows) -> None:
        case, version = self.case, self.case.workspace.version
        self.all_rooms = read_rooms(rows.database)
        self.rooms = sorted((r for r in self.all_rooms.values() if r.is_enabled(version)), key=str)
        by_id = {str(room.id): room for room in self.rooms}
        if not by_id or self._wanted not in (None, *by_id):
            raise UserError("There is no such room to move players to.")
        self.room = by_id.get(self._wanted or str(case.person.room_id), self.rooms[0])
        login = Login(replace(case.login.game, rooms=self.all_rooms))
        self.login = look_into(rows.database, login, case.workspace, [self.room])
        self.offer("to", [(self.room.id, self.room.name)])
        self.initial = {"to": self.room.id, **self.login.state_on_choosing(self.room)._asdict()}

    @property
    def points(self) -> list[tuple[Any, Any]]:
        """The room's return points, each with the room that it is for."""
        return [(each, self.all_rooms.get(each.from_room_id)) for each in self.room.return_points]

    def _text(self, row: Row | None) -> str:
        if row is None:
            return "none"
        room = self.all_rooms.get(row["room_id"]) or f"room {row['room_id']}"
        return f"{room} at {row['x']}, {row['y']}, facing {row['dir']}"

    def plan(self, rows: GameRows) -> Plan:
        to, people = self.state(self.room.id), self.case.people
        if obstacle := next(self.login.obstacles(Account(), to), None):
            raise UserError(obstacle.explanation)
        closed = Obstacle.CLOSED_TO_GUESTS
        admitted = [each for each in people if closed not in self.login.obstacles(each.account, to)]
        if not admitted:
            raise UserError(closed.explanation)
        ids = [each.id for each in admitted]
        states = rows.to_change(STATES, ["player_id", *_COLUMNS], player_id=ids)
        saved = {row.pop("player_id"): (pk, row) for pk, row in states.items()}
        who = admitted[0] if len(admitted) == 1 else counted(len(admitted), "player")
        plan = Plan(f"Move {who} to {self.room} at {to.x}, {to.y}")
        for player_id in ids:
            pk, old = saved.get(player_id, (0, None))
            new = to._asdict() | ({} if old else {"player_id": player_id})
            words = ("Place", self._text(old), self._text(new))
            plan.changes.append(RowChange(STATES, pk, old, new, player_id, *words))
        if guests := len(people) - len(admitted):
            left = counted(guests, "guest")
            plan.notes.append(f"{left} will not move: {self.room} is closed to guests.")
        return plan
