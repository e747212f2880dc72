"""A place that can be pulled again, and perhaps published to."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from django.conf import settings

from reldens_admin.engine.versions import VERSIONS
from reldens_admin.sync.sources.assets import read_assets
from reldens_admin.sync.sources.copy import GameCopy, Progress
from reldens_admin.sync.sources.database import Address, read_database
from reldens_admin.sync.sources.project import Project
from reldens_admin.sync.sources.sql_files import open_all, read_sql
from reldens_admin.workspace import storage
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Workspace


def _absolute(path: str) -> str:
    return str(Path(path).expanduser().resolve())


def _memory() -> Path:
    return settings.HOME / "source.json"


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
        urls = [p for p in places if "://" in p or (":" in p and "@" in p and not Path(p).exists())]
        paths = [_absolute(place) for place in places if place not in urls]
        folders = [path for path in paths if Path(path).is_dir()]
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
    def assets_folder(self) -> Path | None:
        if self.assets:
            return Path(self.assets)
        return self.project.theme_assets if self.project else None

    def read(self, progress: Progress) -> GameCopy:
        if self.is_live:
            copy = read_database(self.address, progress)
        else:
            copy = read_sql(open_all(map(Path, self.files)), progress)
        if folder := self.assets_folder:
            copy.files = read_assets(folder, progress)
        installed = self.project.version if self.project else None
        copy.version = VERSIONS.get(self.version_name) or installed or copy.version
        return copy

    def remember(self, workspace: Workspace) -> None:
        """In a file that only its owner can read, and never in the workspace's database."""
        memory = {"pulled_at": str(workspace.pulled_at), "source": asdict(self)}
        storage.write_atomically(_memory(), json.dumps(memory).encode())

    @staticmethod
    def forget() -> None:
        _memory().unlink(missing_ok=True)

    @classmethod
    def remembered(cls, workspace: Workspace) -> "Source | None":
        """None unless it belongs to the workspace's last pull, so never another game's."""
        if not _memory().exists():
            return None
        memory = json.loads(_memory().read_bytes())
        return cls(**memory["source"]) if memory["pulled_at"] == str(workspace.pulled_at) else None
