"""Writing a release's maps and images into the game's folders."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings

from reldens_admin.sync.sources import Source
from reldens_admin.workspace import storage
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.loader import FILES
from reldens_admin.workspace.models.files import blob_path


@dataclass(frozen=True)
class FileChange:
    path: str
    #: Digests, or None where there is no file.
    before: str | None
    after: str | None


def by_path(changes: Iterable[Change]) -> list[FileChange]:
    own = [change for change in changes if change.table == FILES]
    before = {c.before["path"]: c.before["digest"] for c in own if c.before}
    after = {c.after["path"]: c.after["digest"] for c in own if c.after}
    found = (FileChange(path, before.get(path), after.get(path)) for path in sorted(before | after))
    return [change for change in found if change.before != change.after]


def folders(source: Source) -> dict[str, Path]:
    """The first is the one that was pulled. `dist` is built from it, so it may be behind."""
    found = {"assets": source.assets_folder}
    if (project := source.project) and project.dist_assets.parent.is_dir():
        found["dist"] = project.dist_assets
    if project and project.theme_assets != source.assets_folder:
        found["theme"] = project.theme_assets
    return {name: folder for name, folder in found.items() if folder}


def backups(name: str) -> Path:
    return settings.HOME / "replaced" / name


def _digest(path: Path) -> str | None:
    return storage.digest_of(path.read_bytes()) if path.exists() else None


def check(changes: Sequence[FileChange], into: dict[str, Path]) -> None:
    for change in changes:
        for name, folder in into.items():
            path = folder / change.path
            if ".." in Path(change.path).parts or not path.is_relative_to(folder):
                raise UserError(f"{change.path} is outside the assets folder.")
            if not os.access(next(filter(Path.exists, path.parents)), os.W_OK):
                raise UserError(f"The panel may not write to {path.parent}.")
            if name == "assets" and _digest(path) not in (change.before, change.after):
                raise UserError(f"{path} has changed just now. Try again.")


def write(changes: Sequence[FileChange], into: dict[str, Path], keep_in: Path) -> None:
    # Removals first: where names ignore case, Town.json and town.json are one file.
    for change in sorted(changes, key=lambda change: change.after is not None):
        for name, folder in into.items():
            path = folder / change.path
            if _digest(path) == change.after:
                continue
            mode = 0o644
            if path.exists():
                storage.write_atomically(keep_in / name / change.path, path.read_bytes())
                mode = path.stat().st_mode & 0o777
            if change.after:
                storage.write_atomically(path, blob_path(change.after).read_bytes(), mode)
            else:
                path.unlink(missing_ok=True)  # The plugin may have been quicker.
