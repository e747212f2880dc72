"""A place that can be pulled again, and perhaps published to."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from reldens_admin.engine.js import printable
from reldens_admin.engine.versions import V39_9_EARLY, VERSIONS
from reldens_admin.sync.sources.assets import read_assets
from reldens_admin.sync.sources.copy import GameCopy, Progress
from reldens_admin.sync.sources.database import Address, read_database
from reldens_admin.sync.sources.project import Project
from reldens_admin.sync.sources.sql_files import open_all, read_sql
from reldens_admin.workspace.errors import UserError


def _absolute(path: str) -> str:
    try:
        return str(Path(path).expanduser().resolve())
    except (RuntimeError, ValueError):
        raise UserError(f"{printable(path)} is not a path on this server.") from None


def _exists(path: str) -> bool:
    """Unlike Path's, it takes a name that is too long for one that is not there."""
    return os.path.exists(path)  # noqa: PTH110


@dataclass(frozen=True)
class Source:
    """Exactly one of a URL, a project folder and SQL files. It may hold a password."""

    url: str = field(default="", repr=False)
    folder: str = ""
    files: Sequence[str] = ()
    assets: str = ""
    version_name: str = ""

    @classmethod
    def parse(cls, places: Sequence[str]) -> "Source":
        # A mistyped URL must not be taken for a file, whose name an error would show.
        urls = [p for p in places if "://" in p or (":" in p and "@" in p and not _exists(p))]
        paths = [_absolute(place) for place in places if place not in urls]
        folders = [path for path in paths if _exists(f"{path}/.")]
        if (urls or folders) and len(places) > 1:
            raise UserError("Name one URL, one project folder, or only .sql files.")
        if urls:
            Address.parse(urls[0])
            return cls(url=urls[0])
        return cls(folder=folders[0]) if folders else cls(files=paths)

    def but(self, *, assets: str | None, version_name: str | None) -> "Source":
        assets = _absolute(assets) if assets else self.assets
        return Source(self.url, self.folder, self.files, assets, version_name or self.version_name)

    def __str__(self) -> str:
        return str(Address.parse(self.url)) if self.url else self.folder or ", ".join(self.files)

    @property
    def is_live(self) -> bool:
        return not self.files

    @property
    def project(self) -> Project | None:
        return Project(Path(self.folder)) if self.folder else None

    @property
    def address(self) -> Address:
        return self.project.address if self.project else Address.parse(self.url)

    @property
    def place(self) -> object:
        """Equal for two sources of one database, whichever account or folder leads to it."""
        try:
            address = self.address
        except UserError:
            return str(self)
        return address.host.lower(), address.port, address.name

    @property
    def assets_folder(self) -> Path | None:
        if self.assets:
            return Path(self.assets)
        return self.project.theme_assets if self.project else None

    def read(self, progress: Progress, *, with_mirrors: bool = True) -> GameCopy:
        if self.is_live:
            copy = read_database(self.address, progress, with_mirrors=with_mirrors)
        else:
            copy = read_sql(open_all(map(Path, self.files)), progress)
        if folder := self.assets_folder:
            copy.files = read_assets(folder, progress)
        # An early 39.9 has the package version of the later ones, so only its tables tell.
        installed = self.project and copy.version is not V39_9_EARLY and self.project.version
        copy.version = VERSIONS.get(self.version_name) or installed or copy.version
        return copy
