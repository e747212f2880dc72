from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks

from reldens_admin.workspace.errors import TryLater
from reldens_admin.workspace.storage import open_lock_file


@contextmanager
def moving_baseline() -> Iterator[None]:
    """Pulls, publishes and withdrawals take turns by a lock of their own.

    A publish holds it while it waits on the game, and edits go on meanwhile.
    """
    with open_lock_file(settings.HOME / "baseline.lock") as file:
        if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
            raise TryLater("A pull or a publish is still running. Try again when it has ended.")
        yield
