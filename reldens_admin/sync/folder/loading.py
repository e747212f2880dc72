"""Taking a folder for the whole game, as a pull of it would."""

from operator import itemgetter

from reldens_admin.sync import rows
from reldens_admin.sync.folder.localising import Localiser, misfits
from reldens_admin.sync.folder.numbering import Numbering
from reldens_admin.sync.folder.parser import BadFile
from reldens_admin.sync.folder.reading import Folder
from reldens_admin.sync.models import Release
from reldens_admin.sync.pull import pull
from reldens_admin.sync.sources import GameCopy
from reldens_admin.sync.sql.table import Values
from reldens_admin.workspace import storage
from reldens_admin.workspace.models import Action, Workspace


def has_nothing_to_lose(workspace: Workspace) -> bool:
    is_touched = Action.objects.exists() or Release.objects.exists()
    return workspace.is_empty or (workspace.is_demo and not is_touched)


def load(folder: Folder) -> list[BadFile]:
    """It takes the game as it is. Returns the values that the game's columns would not take."""
    localiser = Localiser(folder.tables, Numbering(folder.tables, afresh=True).ids)
    tables: dict[str, list[Values]] = {}
    warnings: list[BadFile] = []
    for table, entries in folder.tables.items():
        tables[table], in_order = [], itemgetter(*rows.columns_of(table))
        for entry in entries.values():
            warnings += misfits(entry, row := localiser.row_of(entry))
            tables[table].append(in_order(row))
    files = [storage.store(path, folder.asset(path)) for path in sorted(folder.assets)]
    pull(GameCopy(folder.label, tables, folder.version, files))
    return warnings
