"""How many things are pending, for the menu.

Counting takes too long for a page to wait, so a page shows the count only if this process knows
it, and otherwise its script asks. Rows, the baseline and releases are all written under the
workspace's lock, so the lock's stamp says whether a count still holds.
"""

from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.models.workspace import ANY_WRITE

_last: dict[str, int] = {}


def known(workspace: Workspace) -> int | None:
    return _last.get(workspace.stamp(ANY_WRITE))


def remember(workspace: Workspace, things: int) -> None:
    """The workspace must have been loaded before the changes were."""
    _last.clear()
    _last[workspace.stamp(ANY_WRITE)] = things
