"""The page on which a row is edited."""

from functools import cache
from typing import Protocol

from django.apps import apps
from django.urls import reverse

from reldens_admin.engine.rows import GameObject
from reldens_admin.workspace.tables import all_tables


class AtField(Protocol):
    @property
    def table(self) -> str: ...
    @property
    def row_id(self) -> int: ...
    @property
    def column(self) -> str: ...
    @property
    def object_id(self) -> int | None: ...


@cache
def list_url(table: str) -> str:
    meta = next(model._meta for model in apps.get_models() if model._meta.db_table == table)
    return reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")


def row_url(table: str, row_id: int) -> str:
    # Lists link hundreds of rows, and `reverse` is slow.
    return f"{list_url(table)}{row_id}/change/"


def field_url(problem: AtField) -> str:
    """A problem's field. An object's parts are edited on the object's page."""
    name = all_tables()[problem.table].columns()[problem.column].name
    if problem.object_id is None or problem.table == GameObject.table:
        return f"{row_url(problem.table, problem.row_id)}#field-{name}"
    return f"{row_url(GameObject.table, problem.object_id)}#{problem.table}-{problem.row_id}-{name}"
