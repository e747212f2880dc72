"""Admins for lists: of anything, of a game's table, and of a mirror."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.html import format_html
from django.utils.safestring import SafeString

from reldens_admin.panel import layout
from reldens_admin.panel.used_by import used_by
from reldens_admin.workspace.models import Table


class ListAdmin(admin.ModelAdmin[Any]):
    list_per_page = 25
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    #: What to do next, shown when the table has no rows.
    empty_hint = ""

    def action_checkbox(self, obj: Any) -> SafeString:
        """Django's own renders a widget's template for every row."""
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">'
        return format_html(box, ACTION_CHECKBOX_NAME, obj.pk, f"Select {obj}")

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        try:
            changelist = super().get_changelist_instance(request)
        except OverflowError as error:  # SQLite's answer to a huge number in a filter.
            raise IncorrectLookupParameters(error) from error
        self.prepare_rows(request, list(changelist.result_list))
        return changelist

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        """Fetch in one go whatever the columns need for this page's rows."""


class TableAdmin(ListAdmin):
    """What a subclass leaves empty follows from the model's declaration."""

    list_display: Any = ()

    def __init__(self, model: type[Table], admin_site: admin.AdminSite) -> None:
        super().__init__(model, admin_site)
        for name, default in self.defaults().items():
            setattr(self, name, getattr(self, name) or default)

    def defaults(self) -> dict[str, Any]:
        return {
            "list_display": layout.list_columns(self.model),
            "list_select_related": layout.related_columns(self.model),
            "search_fields": layout.search_fields(self.model),
        }

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        if row := kwargs.get("obj"):
            context["used_by"] = SimpleLazyObject(lambda: used_by(request, row))
        return super().render_change_form(request, context, *args, **kwargs)


class MirrorAdmin(TableAdmin):
    empty_hint = "These come with a pull from the game."
    change_form_template = "panel/mirror_form.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
