"""The pages of a content table: its list with problems, its form, deleting and duplicating."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html_join

from reldens_admin.engine.problems import Severity
from reldens_admin.panel import layout, slots, used_by
from reldens_admin.panel.admin.forms import FormAdmin
from reldens_admin.panel.deleting import deleting
from reldens_admin.panel.duplicating import duplicate_selected
from reldens_admin.panel.filters import ProblemFilter
from reldens_admin.panel.links import list_url
from reldens_admin.panel.pages import game_for, workspace_for
from reldens_admin.panel.permissions import may
from reldens_admin.panel.stored_problems import count_problems
from reldens_admin.panel.wording import counted
from reldens_admin.workspace import copies
from reldens_admin.workspace.deletion import Deletion
from reldens_admin.workspace.errors import NeedsPull
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import unpulled_tables


class ContentAdmin(FormAdmin):
    delete_confirmation_template = delete_selected_confirmation_template = "panel/delete.html"
    empty_hint = "Add one, or pull a game that has some."

    def defaults(self) -> dict[str, Any]:
        defaults = super().defaults()
        columns = [*defaults["list_display"], "problems"]
        return defaults | {"list_display": columns, "list_filter": [ProblemFilter]}

    @property
    def actions(self) -> list[Any]:  # type: ignore[override]
        """Those that upper layers offer, or else a plain copy where the table allows one."""
        model = self.model
        is_copyable = not (model.parent_field or model.has_fixed_ids or model.matched_by)
        return slots.list_actions(model) or [duplicate_selected] * is_copyable

    def _needs_pull(self, request: HttpRequest) -> bool:
        return self.model.table in unpulled_tables(workspace_for(request))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not self._needs_pull(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_change_permission(request, obj) and not self._needs_pull(request)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return super().has_delete_permission(request, obj) and not self._needs_pull(request)

    def get_list_display(self, request: HttpRequest) -> Any:
        """Of a row that waits for a pull, only the name is known."""
        return ["__str__"] if self._needs_pull(request) else super().get_list_display(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {
            "needs_pull": self._needs_pull(request) and NeedsPull(self.model),
            "side_lists": [
                (model._meta.verbose_name_plural, list_url(model.table))
                for model in layout.side_tables(self.model)
                if may(request, "view", model)
            ],
        }
        return super().changelist_view(request, context | (extra_context or {}))

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if self._needs_pull(request) and self.has_view_permission(request):
            return redirect(list_url(self.model.table))
        return super().changeform_view(request, *args, **kwargs)

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        counts = count_problems(rows, game_for(request))
        for row in rows:
            row.problem_counts = {level: counts.get((row.pk, level)) for level in Severity}

    @admin.display
    def problems(self, row: Any) -> str:
        badges = [(level, counted(n, level)) for level, n in row.problem_counts.items() if n]
        return format_html_join(" ", '<span class="badge {}">{}</span>', badges)

    def get_deleted_objects(self, objs: Iterable[Content], request: HttpRequest) -> Any:
        """Counts what goes with the rows, where Django would load and list every one."""
        rows = list(objs)
        deletion = Deletion(self.model, [row.pk for row in rows])
        cascades = [used_by.describe(request, use) for use in deletion.cascades]
        forbidden = {
            group.model._meta.verbose_name_plural
            for group in cascades
            if self.admin_site.is_registered(group.model)
            and not may(request, "delete", group.model)
        }
        obstacles = [used_by.describe(request, use) for use in deletion.obstacles]
        holders = deletion.holders()
        summary = {"rows": rows, "cascades": cascades, "obstacles": obstacles, "holders": holders}
        return summary, {}, sorted(map(str, forbidden)), [*holders, *obstacles]

    def delete_model(self, request: HttpRequest, obj: Content) -> None:
        with deleting(request, f"Delete {self.opts.verbose_name} {obj}"):
            self.delete_rows([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with deleting(request, f"Delete {queryset.count()} {self.opts.verbose_name_plural}"):
            self.delete_rows(list(queryset))

    def delete_rows(self, rows: list[Any]) -> None:
        self.model.objects.filter(pk__in=[row.pk for row in rows]).delete()

    def duplicate(self, row: Any) -> Content:
        return copies.duplicate(row)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        if not object_id.isdecimal():
            raise Http404
        return redirect("history:row", self.model.table, object_id)
