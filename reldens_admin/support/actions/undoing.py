"""Taking an action back, for each player whose rows are still as it left them."""

from reldens_admin.panel.wording import listed
from reldens_admin.support.actions.items import clashes
from reldens_admin.support.actions.kind import Case, Kind, Plan
from reldens_admin.support.actions.rows import ACCOUNTS, GameRows, RowChange
from reldens_admin.support.models import PlayerAction
from reldens_admin.workspace.errors import UserError


def changes_of(action: PlayerAction) -> list[RowChange]:
    return [RowChange(**values) for each in action.subjects.all() for values in each.changes]


class Undo(Kind):
    slug, title = "undo", "Undo"

    def __init__(self, case: Case, action: PlayerAction) -> None:
        super().__init__(case, {})
        self.undoes = action
        self.changes = [change.reversed() for change in changes_of(action)]
        self.needs_logout = any("status" not in change.rows[0] for change in self.changes)

    @property
    def is_sweeping(self) -> bool:
        accounts = (change for change in self.changes if change.table == ACCOUNTS)
        return super().is_sweeping or any("role_id" in change.columns for change in accounts)

    def plan(self, rows: GameRows) -> Plan:
        if not self.changes:
            raise UserError("That changed no row, so there is nothing to undo.")
        if self.undoes and self.undoes.undo:
            raise UserError("That has been undone already.")
        names = {person.id: person.name for person in self.case.people}
        moved_on = rows.outdated(self.changes)
        moved_on += [change for change in self.changes if clashes(rows, change)]
        able = names.keys() - {change.player_id for change in moved_on}
        if not able:
            what = listed(dict.fromkeys(change.label for change in moved_on))
            raise UserError(f"It cannot be undone, because this has changed since: {what}.")
        plan = Plan(f"Undo “{self.undoes}”", [c for c in self.changes if c.player_id in able])
        if left := [name for pk, name in names.items() if pk not in able]:
            plan.summary += f" for {len(able):,} of them"
            plan.notes.append(f"These have changed since, and stay as they are: {listed(left)}.")
        return plan
