"""Bans and roles. They belong to the account, and so to all its characters."""

from django import forms

from reldens_admin.engine.login import BANNED_STATUS, Login
from reldens_admin.support.actions.kind import Case, Kind, Plan
from reldens_admin.support.actions.rows import ACCOUNTS, GameRows, RowChange
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import UserError

_ACTIVE = "1"


def _account(case: Case, rows: GameRows) -> Row:
    for row in rows.to_change(ACCOUNTS, ["role_id", "status"], id=[case.person.user_id]).values():
        return row
    raise UserError(f"{case.person} has no account.")


def _change(case: Case, old: Row, new: Row, *words: str) -> RowChange:
    before = {column: old[column] for column in new}
    return RowChange(ACCOUNTS, case.person.user_id, before, new, case.person.id, *words)


def _whose(case: Case) -> str:
    return f"{case.person.username}, the account of {case.person}"


def ban_hindrance(case: Case) -> str:
    version = case.workspace.version
    if case.login.starting_status == BANNED_STATUS:
        return (
            f"This game gives new accounts the status {BANNED_STATUS}, which is what marks a ban. "
            "Change server/players/initialUser/status first."
        )
    if version.bans_by_status or case.plugin.is_running:
        return ""
    return f"Reldens {version.name} has no bans. The game plugin adds them, and it is not running."


def guard(case: Case, rows: GameRows, change: RowChange) -> None:
    """Refuse a change to an account that this person may not make, whichever action asks for it."""
    if change.table != ACCOUNTS or change.after is None:
        return
    old = _account(case, rows)
    roles = {old["role_id"], (old | change.after)["role_id"]}
    # The workspace's setting counts too: it may be this game's after the next publish.
    admin_roles = {*case.login.admin_roles, *Login(case.workspace).admin_roles}
    if roles & admin_roles and not case.author.is_superuser:
        raise UserError(
            "Only an administrator of this panel can give the game's admin role, "
            "or change an account that has it."
        )
    if change.after.get("status") == BANNED_STATUS and (why := ban_hindrance(case)):
        raise UserError(why)


class Ban(Kind):
    slug, title = "ban", "Ban"
    # The game's saves leave the status alone, and a ban is most urgent while its player is online.
    needs_logout = False

    @classmethod
    def hindrance(cls, case: Case) -> str:
        return ban_hindrance(case)

    @classmethod
    def suits(cls, case: Case) -> bool:
        return case.person.status != BANNED_STATUS

    def plan(self, rows: GameRows) -> Plan:
        case, old = self.case, _account(self.case, rows)
        if old["status"] == BANNED_STATUS:
            raise UserError(f"{case.person} is banned already.")
        change = _change(case, old, {"status": BANNED_STATUS}, "Account", "active", "banned")
        online = "is put out of the game" if case.plugin.is_running else "plays on until they leave"
        return Plan(f"Ban {_whose(case)}", [change], [f"A player who is online {online}."])


class Unban(Kind):
    slug, title = "unban", "Unban"
    needs_logout = False

    @classmethod
    def suits(cls, case: Case) -> bool:
        return case.person.status == BANNED_STATUS != case.login.starting_status

    def plan(self, rows: GameRows) -> Plan:
        case, old = self.case, _account(self.case, rows)
        if old["status"] != BANNED_STATUS:
            raise UserError(f"{case.person} is not banned.")
        change = _change(case, old, {"status": _ACTIVE}, "Account", "banned", "active")
        return Plan(f"Unban {_whose(case)}", [change])


class ChangeRole(Kind):
    slug, title = "role", "Change the role"

    role = forms.IntegerField(min_value=1, max_value=2**32 - 1)

    @property
    def is_sweeping(self) -> bool:
        return True

    def prepare(self, rows: GameRows) -> None:
        known = ", ".join(self._text(role) for role in sorted(self.case.login.role_names))
        self.fields["role"].help_text = f"Roles are numbers. This game's settings name {known}."
        self.initial["role"] = self.case.person.role_id

    def _text(self, role: int) -> str:
        name = self.case.login.role_names.get(role)
        return f"{role} ({name})" if name else str(role)

    def plan(self, rows: GameRows) -> Plan:
        case, old, role = self.case, _account(self.case, rows), self.cleaned_data["role"]
        if old["role_id"] == role:
            raise UserError(f"{case.person} has that role already.")
        was, becomes = self._text(old["role_id"]), self._text(role)
        plan = Plan(f"Change the role of {_whose(case)}, from {was} to {becomes}")
        plan.changes = [_change(case, old, {"role_id": role}, "Role", was, becomes)]
        if role in case.login.guest_roles:
            plan.notes.append("An account with the guests' role cannot log in again.")
        if role in case.login.admin_roles:
            plan.notes.append("The account can then log in to the game's own admin.")
        return plan
