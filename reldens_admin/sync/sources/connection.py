"""The environments' sources. One may hold a password, so they are in a private file of their own.

A file cannot commit together with the workspace. So an entry is written before the environment
that names it, is only ever for one place, and goes once nothing names it.
"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings

from reldens_admin.sync.models import Environment
from reldens_admin.sync.sources.source import Source
from reldens_admin.workspace import storage
from reldens_admin.workspace.models import Workspace


def _path() -> Path:
    return settings.HOME / "source.json"


def _read() -> dict[str, Any]:
    try:
        stored = json.loads(_path().read_bytes())
    except FileNotFoundError:
        return {}
    if "source" in stored:  # 0.1.0 kept one source, under the times of the pulls from it.
        return dict.fromkeys([*stored.get("earlier", ()), stored["pulled_at"]], stored["source"])
    return dict(stored["sources"])


def _write(sources: dict[str, Any]) -> None:
    storage.write_atomically(_path(), json.dumps({"sources": sources}).encode())


def source_of(environment: Environment) -> Source | None:
    """None if the workspace has come from a backup, which holds no password."""
    stored = _read().get(environment.source_id)
    return Source(**stored) if stored else None


def keep(environment: Environment, source: Source) -> None:
    """Call it while the workspace is locked."""
    _write(_read() | {environment.source_id: asdict(source)})


def forget_unused() -> None:
    with Workspace.locked():
        stored, used = _read(), set(Environment.objects.values_list("source_id", flat=True))
        if stored.keys() - used:
            _write({name: source for name, source in stored.items() if name in used})
