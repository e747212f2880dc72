from typing import Any

from django.contrib import admin
from django.db.models import QuerySet, TextField, Value
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse, QueryDict

from config import cells
from config.forms import ConfigForm
from config.models import PUBLIC_SCOPE, Config
from config.values import TYPES
from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter
from reldens_admin.panel.pages import game_for
from rooms.models import Room

slots.fill("banner", "config/send_all_banner.html")
slots.add_tab(Room, "Physics", "config:room_physics", order=2)

_TYPE_LABELS = {value_type.value: label for label, value_type in TYPES.items()}


@admin.register(Config)
class ConfigAdmin(ContentAdmin):
    list_display = ["path_label", "scope_label", "value_cell", "type_label", "problems"]
    list_filter = ["type", ProblemFilter]
    search_fields = ["full_path", "value"]
    ordering = ["scope", "path"]
    empty_hint = "Pull a game, or add one."
    change_list_template = "config/list.html"
    change_form_template = "config/form.html"
    form = ConfigForm
    fields = [("scope", "path"), "value", "type"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term:
            full_path = Concat("scope", Value("/"), "path", output_field=TextField())
            queryset = queryset.alias(full_path=full_path)
        return super().get_search_results(request, queryset, search_term)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        opened = request.GET.get("scope", ""), request.GET.get(cells.PREFIX, "")
        rows = tuple((row.scope, row.path) for row in game_for(request).config_rows)
        context = {
            "folders": cells.folder_links(rows, *opened),
            "is_public": opened[0] == PUBLIC_SCOPE,
        }
        return super().changelist_view(request, context)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A new setting starts in the folder that was open."""
        filters = QueryDict(request.GET.get("_changelist_filters"))
        folder = {"scope": filters.get("scope"), "path": filters.get(cells.PREFIX)}
        return folder | super().get_changeform_initial_data(request)

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        editable = self.has_change_permission(request)
        for row in rows:
            row.editable = editable

    @admin.display(description="path", ordering="path")
    def path_label(self, row: Config) -> str:
        return cells.path_label(row.path)

    @admin.display(description="scope", ordering="scope")
    def scope_label(self, row: Config) -> str:
        return cells.scope_label(row.scope)

    @admin.display(description="value")
    def value_cell(self, row: Any) -> str:
        return cells.value_cell(row, row.editable)

    @admin.display(description="type", ordering="type_id")
    def type_label(self, row: Any) -> str | None:
        return _TYPE_LABELS.get(row.type_id)
