"""A person's pull in the browser: its progress, and the copy that waits for their decision."""

import json
from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.merge.conflicts import Answer, Conflict, answers_from_json
from reldens_admin.sync.rows import columns_of
from reldens_admin.sync.sources import GameCopy, Source
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import fingerprint
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.tables import all_tables


@dataclass
class Held:
    copy: GameCopy
    source: Source | None
    choices: dict[str, Answer] = field(default_factory=dict)
    #: What it waits for: a side for each of these, or leave to discard for this reason.
    conflicts: list[Conflict] = field(default_factory=list)
    #: What the conflicts are with, such as a release.
    subject: str = ""
    reason: str = ""
    #: The fingerprint of the work that the reason speaks of.
    seen: str = ""


def _copy_from(data: dict[str, Any]) -> GameCopy:
    return GameCopy(
        label=data["label"],
        tables={table: list(map(tuple, found)) for table, found in data["tables"].items()},
        version=VERSIONS.get(data["version"]),
        files=data["files"],
        identity=data["identity"],
        read_at=data["read_at"] and datetime.fromisoformat(data["read_at"]),
        extras={
            table: {int(pk): values for pk, values in found.items()}
            for table, found in data["extras"].items()
        },
    )


def _conflict_from(data: dict[str, Any]) -> Conflict:
    return Conflict(**data | {"candidates": list(map(tuple, data["candidates"]))})


def _made_for() -> str:
    return fingerprint(
        (),
        Workspace.load().pulled_at,
        list(Held.__annotations__),
        list(map(columns_of, all_tables())),
    )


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
            "made_for": _made_for(),
        }
        storage.write_atomically(self._held, json.dumps(data, default=str).encode())

    def held(self) -> Held | None:
        """None after an upgrade, or if somebody has pulled since: the copy may be older."""
        data = json.loads(self._held.read_bytes()) if self._held.exists() else {}
        if data.get("made_for") != _made_for():
            self.clear()
            return None
        return Held(
            copy=_copy_from(data["copy"]),
            source=data["source"] and Source(**data["source"]),
            choices=answers_from_json(data["choices"]),
            conflicts=list(map(_conflict_from, data["conflicts"])),
            subject=data["subject"],
            reason=data["reason"],
            seen=data["seen"],
        )

    def clear(self) -> None:
        self._held.unlink(missing_ok=True)
