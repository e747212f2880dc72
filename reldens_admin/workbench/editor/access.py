"""Who may see and change a map: those who may see and change the same rows in the forms."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest

from objects.models import GameObject
from reldens_admin.workbench.editor.placing import Movable
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.tables import tracked_tables
from rooms.models import ChangePoint, ReturnPoint

READ = ("rooms.view_room", "objects.view_gameobject", "workspace.view_gamefile")
#: What can be selected, by its name in addresses.
KINDS: dict[str, type[Movable]] = {
    "object": GameObject,
    "exit": ChangePoint,
    "arrival": ReturnPoint,
}


def may(request: HttpRequest, verb: str, model: type[Model]) -> bool:
    return request.user.has_perm(f"{model._meta.app_label}.{verb}_{model._meta.model_name}")


def require_all(request: HttpRequest, changes: Iterable[Change]) -> None:
    for change in changes:
        model = tracked_tables()[change.table]
        verb = "add" if change.before is None else "change" if change.after else "delete"
        if not may(request, verb, model):
            rows = model._meta.verbose_name_plural
            raise PermissionDenied(f"Nothing was saved: you may not {verb} {rows}.")
