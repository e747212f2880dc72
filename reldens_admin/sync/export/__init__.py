"""Writing MySQL that a person can review, keep in git and apply with `mysql < file`."""

from collections.abc import Collection

from reldens_admin.sync import pending
from reldens_admin.sync.export.migration import migration
from reldens_admin.sync.export.seed import seed
from reldens_admin.sync.models import Release
from reldens_admin.workspace.models import Workspace

PENDING_TITLE = "Pending changes"


def pending_sql(*, down: bool = False) -> str:
    """The changes that are in no release yet, as a migration or as its reverse."""
    with Workspace.reading():
        notes = [f"This leaves out “{release}”." for release in Release.objects.waiting()]
        return migration(pending.changes(), PENDING_TITLE, *notes, down=down)


def seed_sql(room_names: Collection[str] = ()) -> str:
    with Workspace.reading():
        return seed(room_names)
