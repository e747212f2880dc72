"""The list action that copies rows with their parts."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from reldens_admin.panel.outcomes import announce
from reldens_admin.panel.permissions import require_all
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError

MAX_COPIES = 25


def at_most(limit: int, queryset: QuerySet[Any]) -> list[Any]:
    if len(rows := list(queryset[: limit + 1])) > limit:
        raise UserError(f"Select at most {limit:,} {queryset.model._meta.verbose_name_plural}.")
    return rows


@admin.action(description="Duplicate selected %(verbose_name_plural)s", permissions=["add"])
def duplicate_selected(model_admin: Any, request: HttpRequest, queryset: QuerySet[Any]) -> None:
    rows = at_most(MAX_COPIES, queryset)
    names = ", ".join(map(str, rows))
    with action(f"Duplicate {names}", author=request.user) as draft:
        for row in rows:
            model_admin.duplicate(row)
        require_all(request, draft.changes)
    announce(request, draft, f"Added a copy of {names}.")
