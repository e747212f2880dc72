"""What uses a row or a file, as a page shows it."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.text import capfirst

from reldens_admin.panel.links import row_url
from reldens_admin.panel.permissions import may
from reldens_admin.workspace.graph import Use, uses_of
from reldens_admin.workspace.holdings import holders_of
from reldens_admin.workspace.links import ImpliesFile
from reldens_admin.workspace.models import Content, GameFile, Holding, Table
from reldens_admin.workspace.ownership import parent_of

MAX_NAMES = 8


@dataclass(frozen=True)
class Users:
    """The rows of one table that use something through one column."""

    model: type[Table]
    label: str
    count: int
    #: The name and the page of the first few, for somebody who may see them.
    examples: list[tuple[str, str]]

    @property
    def more(self) -> int:
        return self.count - len(self.examples) if self.examples else 0


def _name(row: Any, use: Use) -> str:
    parent = parent_of(row.table)
    owner = parent and parent is not use.link.field and getattr(row, parent.name)
    return f"{owner}: {row}" if owner else str(row)


def describe(request: HttpRequest, use: Use) -> Users:
    model, examples = use.link.source, []
    if admin.site.is_registered(model) and may(request, "view", model):
        parent = parent_of(model.table)
        rows = (
            model._base_manager.select_related(parent.name) if parent else model._base_manager.all()
        )
        first = rows.filter(pk__in=use.ids[:MAX_NAMES]).order_by("pk")
        examples = [(_name(row, use), row_url(model.table, row.pk)) for row in first]
    label = str(capfirst(model._meta.verbose_name_plural))
    if use.link.field is not parent_of(model.table):
        label += f" ({use.link.field.verbose_name})"
    return Users(model, label, len(use.ids), examples)


def used_by(request: HttpRequest, row: Table) -> list[Users]:
    held = holders_of(type(row), [row.to_row()]) if isinstance(row, Content) else []
    return [
        *(Users(Holding, f"{each.held_in.noun.capitalize()}s", each.number, []) for each in held),
        *(describe(request, use) for use in uses_of(row)),
    ]


def implied_files(row: Table) -> dict[str, GameFile | None]:
    """The paths at which the game looks for the row's files, each with the file if it has one."""
    paths = (link.safe_path(row.to_row()) for link in row.mentions if isinstance(link, ImpliesFile))
    return {path: GameFile.objects.filter(path=path).first() for path in paths if path}
