"""The folder that holds a workspace's SQLite file, secrets and assets."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks


def _keep_private(path: Path) -> None:
    """A copy or a restore may have opened it to others."""
    with suppress(FileNotFoundError):
        if (mode := path.stat().st_mode) & 0o077:
            path.chmod(mode & 0o700)


def prepare() -> Path:
    """A folder that already exists may hold other things, so only our own are made private."""
    home = Path(os.environ.get("RELDENS_ADMIN_HOME") or ".reldens-admin").expanduser().resolve()
    try:
        for folder in (home, home / "files"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"RELDENS_ADMIN_HOME cannot be the folder {home}: {error.strerror}."
        ) from None
    _keep_private(home / "files")
    return home


def private_database(path: Path) -> Path:
    """Create the SQLite file if it is missing. SQLite gives its journals the same mode."""
    if not path.exists():
        path.touch(mode=0o600)
    if not path.is_file():
        raise ImproperlyConfigured(f"The workspace's database, {path}, must be a file.")
    for suffix in ("", "-wal", "-shm"):
        _keep_private(Path(f"{path}{suffix}"))
    return path


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file lets the first of several starting processes win.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    _keep_private(path)
    return path.read_text().strip()


@contextmanager
def setting_up(home: Path) -> Iterator[None]:
    """Commands that start together take turns to prepare the workspace."""
    with os.fdopen(os.open(home / "setup.lock", os.O_CREAT | os.O_WRONLY, 0o600), "w") as file:
        locks.lock(file, locks.LOCK_EX)
        yield
