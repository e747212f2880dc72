"""Settings can give game accounts the admin role too, so those take an administrator."""

from collections.abc import Sequence

from reldens_admin.engine.config import ConfigRow
from reldens_admin.engine.login import Login
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import load_game


def _who_administers(login: Login) -> tuple[list[int], set[int]]:
    """The admin role, and whether new accounts get it."""
    return login.admin_roles, {*login.player_roles, *login.guest_roles} & {*login.admin_roles}


def guard_settings(changes: Sequence[Change], author: object, **_: object) -> None:
    """An author who is only a name is the command line, which can make administrators anyway."""
    if isinstance(author, str) or getattr(author, "is_superuser", False):
        return
    undoing = [change.reversed() for change in changes if change.table == ConfigRow.table]
    if undoing and _who_administers(Login(load_game(undoing))) != _who_administers(
        Login(load_game())
    ):
        raise UserError(
            "Nothing was saved. Only an administrator of this panel can change which role is the "
            "game's admin role, or give that role to new accounts."
        )
