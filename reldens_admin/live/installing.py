"""Putting the plugin into a game's project folder, and taking it out."""

import difflib
import io
import json
import re
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.template.loader import render_to_string

from reldens_admin.live import entry
from reldens_admin.workspace import storage
from reldens_admin.workspace.errors import UserError

SOURCE = Path(__file__).with_name("plugin")
ZIP_NAME = "reldens-admin-plugin.zip"
_PACKAGE = "package.json"


def _files_in(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def version() -> str:
    return str(json.loads((SOURCE / _PACKAGE).read_bytes())["version"])


def as_zip() -> bytes:
    packed = io.BytesIO()
    context = {"folder": entry.FOLDER, "line": entry.line_for("appServer"), "version": version()}
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("INSTALL.txt", render_to_string("live/install.txt", context))
        for name, content in _files_in(SOURCE).items():
            archive.writestr(f"{entry.FOLDER}/{name}", content)
    return packed.getvalue()


def _is_ours(files: dict[str, bytes]) -> bool:
    """A folder of that name may be the maker's own."""
    name = json.loads((SOURCE / _PACKAGE).read_bytes())["name"]
    return bool(re.search(rf'"name"\s*:\s*"{name}"'.encode(), files.get(_PACKAGE, b"")))


@dataclass(frozen=True)
class Edit:
    """What an install or a removal would do to a project."""

    project: Path
    #: The text of index.js.
    before: str
    after: str
    #: The plugin's files by name, as they are and as they will be.
    present: dict[str, bytes]
    wanted: dict[str, bytes]

    @classmethod
    def make(cls, project: Path, *, installs: bool) -> "Edit":
        folder = project / entry.FOLDER
        if not (project / entry.FILE).is_file():
            raise UserError(f"{project} has no {entry.FILE}. Name the game's project folder.")
        # Whatever is not UTF-8 goes back byte for byte.
        text = (project / entry.FILE).read_bytes().decode(errors="surrogateescape")
        present = _files_in(folder)
        if folder.is_symlink() or folder.is_file() or (present and not _is_ours(present)):
            raise UserError(f"{folder} is not a copy of the plugin. Move it away first.")
        if installs:
            return cls(project, text, entry.with_line(text), present, _files_in(SOURCE))
        return cls(project, text, entry.without_line(text), present, {})

    def __bool__(self) -> bool:
        return self.before != self.after or self.present != self.wanted

    def describe(self) -> Iterator[str]:
        for name in sorted(self.present | self.wanted):
            old, new = self.present.get(name), self.wanted.get(name)
            if old != new:
                verb = "add" if old is None else "delete" if new is None else "replace"
                yield f"{verb} {entry.FOLDER}/{name}"
        old_lines, new_lines = self.before.splitlines(), self.after.splitlines()
        name = entry.FILE
        yield from difflib.unified_diff(old_lines, new_lines, name, name, n=2, lineterm="")

    def apply(self) -> None:
        """In an order that never leaves index.js needing a file that is not there."""
        folder, index = self.project / entry.FOLDER, (self.project / entry.FILE).resolve()
        # The package file marks the folder as the plugin's, so it comes first and goes last.
        for name in sorted(self.wanted, key=lambda name: name != _PACKAGE):
            if self.present.get(name) != self.wanted[name]:
                storage.write_atomically(folder / name, self.wanted[name], 0o644)
        if self.before != self.after:
            content = self.after.encode(errors="surrogateescape")
            storage.write_atomically(index, content, index.stat().st_mode & 0o777)
        for name in sorted(self.present.keys() - self.wanted, key=lambda name: name == _PACKAGE):
            (folder / name).unlink()
        for path in sorted([folder, *folder.rglob("*")], reverse=True):
            with suppress(OSError):  # Only the empty folders go.
                path.rmdir()
