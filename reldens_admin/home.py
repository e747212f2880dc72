"""The folder that holds a workspace's SQLite file, secrets and assets."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def prepare() -> Path:
    home = Path(os.environ.get("RELDENS_ADMIN_HOME") or ".reldens-admin").resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def private_file(path: Path) -> Path:
    """Create the file, if it is missing, so that only its owner can read it."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linking a finished file lets the first of several starting processes win.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
