"""A row's parts, edited on its page."""

from collections.abc import Mapping
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.text import get_text_list

from reldens_admin.panel import layout
from reldens_admin.panel.fields import GameFieldsMixin
from reldens_admin.panel.forms import RowFormSet
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.ownership import children_of, is_part, parent_of

#: For some of a row's parts, the options of their inlines, such as `form` and `fields`.
PartOptions = Mapping[type[Content], Mapping[str, Any]]


class PartInline(GameFieldsMixin, admin.TabularInline[Any, Any]):
    template = "panel/inline.html"
    formset = RowFormSet
    extra = 0
    table: str
    #: Of the names of its inputs.
    prefix: str
    #: What its rows have in turn, in words. Those are edited on a part's own page.
    children: str
    #: The fields that its rows fold away.
    ignored: list[str]
    #: A parent has at most one.
    is_single: bool

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        return rows.select_related(*self.autocomplete_fields) if self.autocomplete_fields else rows


def _inline(model: type[Content], custom: Mapping[str, Any]) -> type[PartInline]:
    parent: Any = parent_of(model.table)
    children = [child._meta.verbose_name_plural for child in children_of(model)]
    options = {
        "model": model,
        "table": model.table,
        "fk_name": parent.name,
        "prefix": parent.remote_field.accessor_name.replace("+", ""),
        "fields": layout.form_fields(model, with_parent=False),
        "is_single": (parent.column,) in model.unique_keys,
        "ignored": layout.ignored_fields(model),
        "autocomplete_fields": [n for n in layout.searched_references(model) if n != parent.name],
        "children": get_text_list(children, "and"),  # type: ignore[arg-type]
    }
    return type(f"{model.__name__}Inline", (PartInline,), {**options, **custom})


def inlines_of(model: type[Content], custom: PartOptions) -> list[type[PartInline]]:
    parts = dict.fromkeys([*custom, *filter(is_part, children_of(model))])
    return [_inline(part, custom.get(part, {})) for part in parts]
