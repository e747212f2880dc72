from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from reldens_admin.engine.versions import Version
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace.changes import Row

Progress = Callable[[str], None]


@dataclass
class GameCopy:
    #: Where it came from, in words that are safe to show.
    label: str
    #: Each table's rows, with their values in the order of the model's columns.
    tables: dict[str, list[Values]]
    #: None if the source does not show it.
    version: Version | None
    #: The values of GameFile rows. None keeps the workspace's files.
    files: list[Row] | None = None
    #: When it was read, if from a live database.
    read_at: datetime | None = None
