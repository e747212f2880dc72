"""A publish or a rollback that may have ended between its SQL and all that follows."""

from collections.abc import Collection
from dataclasses import dataclass

from reldens_admin.sync import rows
from reldens_admin.sync.models import Environment
from reldens_admin.workspace.changes import Change, Row


@dataclass(frozen=True)
class Interruption:
    #: Of the release whose record the SQL adds, or removes.
    uid: str
    is_recorded: bool
    #: The name of the folder for the files that it replaces.
    kept_as: str
    files: list[Change]

    def note(self, environment: Environment) -> None:
        environment.update(unwritten=vars(self) | {"files": rows.packed(self.files)})

    @classmethod
    def of(cls, environment: Environment, uids: Collection[str]) -> "Interruption | None":
        """The noted one, if a game with these records has had its SQL."""
        note = environment.unwritten
        if not note or (note["uid"] in uids) != note["is_recorded"]:
            return None
        return cls(**note | {"files": rows.unpacked(note["files"])})

    def files_left(self, found: list[Row]) -> list[Change]:
        """Its changes, apart from those to files that somebody else has written since."""
        digests = {row["path"]: row["digest"] for row in found}
        own = {(row["path"], row["digest"]) for change in self.files for row in change.rows}
        others = {path for path, digest in digests.items() if (path, digest) not in own}
        others |= {c.rows[0]["path"] for c in self.files if _is_replacement(c)} - digests.keys()
        return [c for c in self.files if others.isdisjoint(row["path"] for row in c.rows)]


def _is_replacement(change: Change) -> bool:
    return bool(change.before and change.after and "path" not in change.columns)
