from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from config.models import Config
from reldens_admin.engine.plugin import Classes, Plugin
from reldens_admin.engine.versions import Version
from reldens_admin.sync.extras import Extras
from reldens_admin.sync.records import Record, among
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.usage import asset_folders

Progress = Callable[[str], None]


@dataclass
class GameCopy:
    #: Where it came from, in words that are safe to show.
    label: str
    #: Each table's rows, with their values in the order of the model's columns.
    tables: dict[str, list[Values]]
    #: None if the source does not show it.
    version: Version | None
    #: The values of GameFile rows. None if the source has no assets.
    files: list[Row] | None = None
    #: False takes an asset folder with no files for one that the source has left out.
    has_every_folder: bool = False
    #: The database, in its server's own words. It is the same by whichever address it is reached.
    identity: str = ""
    #: When it was read, if from a live database.
    read_at: datetime | None = None
    extras: dict[str, Extras] = field(default_factory=dict)
    #: None if the source does not show it.
    plugin: Plugin | None = None
    classes: Classes = None
    #: Files that a game is known to have, though its assets could not be read.
    known_files: list[Row] = field(default_factory=list)

    @property
    def records(self) -> dict[str, Record] | None:
        """The releases that it has, by uid. None if it leaves out the table that would tell."""
        return among(self.tables[Config.table]) if Config.table in self.tables else None

    @property
    def omitted_folders(self) -> tuple[str, ...]:
        """The asset folders of which it has no file. A pull leaves those as they are."""
        if self.has_every_folder:
            return ()
        paths = [file["path"] for file in self.files or ()]
        return tuple(f for f in asset_folders() if not any(p.startswith(f) for p in paths))
