"""A person's pull in the browser: its progress, and the copy that waits for their decision."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.pull.conflicts import Conflict, Side
from reldens_admin.sync.sources import GameCopy, Source
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Workspace


@dataclass
class Held:
    copy: GameCopy
    source: Source | None
    choices: dict[str, Side] = field(default_factory=dict)
    #: What it waits for: a side for each of these, or leave to discard for this reason.
    conflicts: list[Conflict] = field(default_factory=list)
    reason: str = ""
    #: The fingerprint of the work that the reason speaks of.
    seen: str = ""


def _copy_from(data: dict[str, Any]) -> GameCopy:
    return GameCopy(
        label=data["label"],
        tables={table: list(map(tuple, found)) for table, found in data["tables"].items()},
        version=VERSIONS.get(data["version"]),
        files=data["files"],
        read_at=data["read_at"] and datetime.fromisoformat(data["read_at"]),
        extras={
            table: {int(pk): values for pk, values in found.items()}
            for table, found in data.get("extras", {}).items()
        },
    )


def _conflict_from(data: dict[str, Any]) -> Conflict:
    ours, theirs = ([Change(**change) for change in data[side]] for side in Side)
    return Conflict(data["summary"], ours, theirs, data["costs"])


class Stage:
    """Files, because the next request may reach another process. Only their owner can read them."""

    def __init__(self, user_id: object) -> None:
        folder: Path = settings.HOME / "pulls"
        self._held, self._progress = folder / f"{user_id}.json", folder / f"{user_id}.txt"

    def report(self, progress: str) -> None:
        storage.write_atomically(self._progress, progress.encode(errors="replace"))

    @property
    def progress(self) -> str:
        return self._progress.read_text("utf-8") if self._progress.exists() else ""

    def hold(self, held: Held) -> None:
        copy = held.copy
        data = vars(held) | {
            "copy": vars(copy) | {"version": copy.version and copy.version.name},
            "source": held.source and asdict(held.source),
            "conflicts": [asdict(conflict) for conflict in held.conflicts],
            "pulled_at": str(Workspace.load().pulled_at),
        }
        storage.write_atomically(self._held, json.dumps(data, default=str).encode())

    def held(self) -> Held | None:
        """None if somebody has pulled since, as the copy may then be the older one."""
        data = json.loads(self._held.read_bytes()) if self._held.exists() else {}
        if data.get("pulled_at") != str(Workspace.load().pulled_at):
            self.clear()
            return None
        return Held(
            copy=_copy_from(data["copy"]),
            source=data["source"] and Source(**data["source"]),
            choices={conflict: Side(side) for conflict, side in data["choices"].items()},
            conflicts=list(map(_conflict_from, data["conflicts"])),
            reason=data["reason"],
            seen=data.get("seen", ""),
        )

    def clear(self) -> None:
        self._held.unlink(missing_ok=True)
