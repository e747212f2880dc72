"""One write may make rows in many tables, and needs the permission for each."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest

from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.tables import tracked_tables

#: For whole rooms and for files.
WRITE = "workspace.change_workspace"


def may(request: HttpRequest, verb: str, model: type[Model]) -> bool:
    return request.user.has_perm(f"{model._meta.app_label}.{verb}_{model._meta.model_name}")


def require_all(request: HttpRequest, changes: Iterable[Change]) -> None:
    for change in changes:
        model = tracked_tables()[change.table]
        verb = "add" if change.before is None else "change" if change.after else "delete"
        if not may(request, verb, model):
            rows = model._meta.verbose_name_plural
            raise PermissionDenied(f"Nothing was saved: you may not {verb} {rows}.")
