from reldens_admin.workspace.models.base import Content, Mirror, Table, Tracked
from reldens_admin.workspace.models.files import GameFile
from reldens_admin.workspace.models.history import Action, Edit
from reldens_admin.workspace.models.holdings import Holding
from reldens_admin.workspace.models.reports import Dismissal, Report, StoredProblem
from reldens_admin.workspace.models.workspace import Workspace

__all__ = [
    "Action",
    "Content",
    "Dismissal",
    "Edit",
    "GameFile",
    "Holding",
    "Mirror",
    "Report",
    "StoredProblem",
    "Table",
    "Tracked",
    "Workspace",
]
