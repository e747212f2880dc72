"""The source of the last pull. It may hold a password, so it is in a private file of its own.

A file cannot commit together with the workspace. So it names the pulls that it is true for, and
a new one takes the old one's place only once its pull has committed.
"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings

from reldens_admin.sync.sources.source import Source
from reldens_admin.workspace import storage
from reldens_admin.workspace.models import Workspace


def _paths() -> tuple[Path, Path]:
    return settings.HOME / "source.json", settings.HOME / "source.next.json"


def _read(path: Path) -> tuple[Source | None, list[str]]:
    """A file's source, and the times of the pulls from it."""
    try:
        stored: dict[str, Any] = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None, []
    return Source(**stored["source"]), [*stored.get("earlier", ()), stored["pulled_at"]]


def remembered(workspace: Workspace) -> Source | None:
    """None unless the workspace's last pull was from it, so it is never another game's."""
    found = map(_read, reversed(_paths()))
    return next((source for source, pulls in found if str(workspace.pulled_at) in pulls), None)


def prepare(source: Source, workspace: Workspace, *, same_game: bool) -> None:
    """Call it inside the pull's transaction, and `settle` after that."""
    current, upcoming = _paths()
    last, pulls = _read(current)
    # A backup from before this pull, once restored, is still connected to the same place.
    earlier = pulls if same_game and str(last) == str(source) else []
    stored = {"source": asdict(source), "pulled_at": str(workspace.pulled_at), "earlier": earlier}
    storage.write_atomically(upcoming, json.dumps(stored).encode())


def finish_interrupted(workspace: Workspace) -> None:
    """Put in place the file of a pull that committed, and drop that of one that did not."""
    current, upcoming = _paths()
    if str(workspace.pulled_at) in _read(upcoming)[1]:
        upcoming.replace(current)
    upcoming.unlink(missing_ok=True)


def settle(workspace: Workspace) -> None:
    """After a pull, keep only the file that is true for it."""
    finish_interrupted(workspace)
    if remembered(workspace) is None:
        _paths()[0].unlink(missing_ok=True)
