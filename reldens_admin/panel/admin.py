"""The base classes of every app's admin."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from reldens_admin.engine.problems import Severity
from reldens_admin.panel import side_panel
from reldens_admin.panel.deleting import deleting
from reldens_admin.panel.fields import GameFieldsMixin
from reldens_admin.panel.forms import RowFormSet
from reldens_admin.panel.outcomes import warn
from reldens_admin.panel.pages import game_for
from reldens_admin.panel.saving import SavedForms
from reldens_admin.panel.stored_problems import count_problems
from reldens_admin.panel.templatetags.panel import counted
from reldens_admin.workspace.actions import action, current_draft, dry_run
from reldens_admin.workspace.errors import Refused
from reldens_admin.workspace.models import Content, Workspace
from reldens_admin.workspace.tables import parent_of

#: In a form's data, asks for the verdict on it without saving.
DRY_RUN = "_dry_run"


class _DryRunDone(Exception):
    """Leaves Django's view once the rows are written, before it announces a save."""

    def __init__(self, side: side_panel.SidePanel) -> None:
        self.side = side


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


class MirrorAdmin(ListAdmin):
    empty_hint = "These come with a pull from the game."

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ContentInline(GameFieldsMixin, admin.TabularInline[Any, Any]):
    template = "panel/inline.html"
    formset = RowFormSet
    extra = 0

    @classmethod
    def prefix(cls) -> str:
        parent: Any = parent_of(cls.model._meta.db_table)
        return str(parent.remote_field.accessor_name)

    @property
    def table(self) -> str:
        return str(self.opts.db_table)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows = super().get_queryset(request)
        return rows.select_related(*self.autocomplete_fields) if self.autocomplete_fields else rows

    def get_formset(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> Any:
        formset: Any = super().get_formset(request, obj, **kwargs)
        formset.form.refusals = vars(request).get("refusals", {})
        return formset


class ContentAdmin(GameFieldsMixin, ListAdmin):
    """Sends every write through the workspace's gate, and shows the verdict."""

    change_form_template = "panel/change_form.html"
    delete_confirmation_template = delete_selected_confirmation_template = "panel/delete.html"

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        counts = count_problems(rows, game_for(request))
        for row in rows:
            row.problem_counts = {level: counts.get((row.pk, level)) for level in Severity}

    @admin.display
    def problems(self, row: Any) -> str:
        badges = [(level, counted(n, level)) for level, n in row.problem_counts.items() if n]
        return format_html_join(" ", '<span class="badge {}">{}</span>', badges)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)
        form.refusals = vars(request).get("refusals", {})
        return form

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        """A verdict has no use for the empty ones, which are most of an object's."""
        inlines: Any = super().get_inlines(request, obj)
        if DRY_RUN not in request.POST:
            return inlines
        return [i for i in inlines if request.POST.get(f"{i.prefix()}-TOTAL_FORMS") != "0"]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        view = super().changeform_view
        if request.method != "POST":
            return view(request, *args, **kwargs)
        if DRY_RUN in request.POST:
            return self._dry_run(request, lambda: view(request, *args, **kwargs))
        try:
            with action("Edit", author=request.user):
                return view(request, *args, **kwargs)
        except Refused:
            # Rolled back. This time the forms carry the reasons as errors.
            return view(request, *args, **kwargs)

    def _dry_run(self, request: HttpRequest, submit: Any) -> HttpResponse:
        game_for(request)  # Remembered now, before the rows change.
        with dry_run():
            try:
                context = {"invalid": _labelled_errors(submit())}
            except _DryRunDone as done:
                context = {"side": done.side}
        return render(request, "panel/side_panel.html", context)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        saved, draft = SavedForms(form, formsets), current_draft()
        if DRY_RUN in request.POST:
            raise _DryRunDone(side_panel.for_dry_run(draft, saved, game_for(request)))
        draft.label = f"{'Edit' if change else 'Add'} {self.opts.verbose_name} {form.instance}"
        try:
            draft.refuse_if_broken()
        except Refused as refusal:
            vars(request)["refusals"] = saved.refusals(refusal.problems)
            raise
        warn(request, draft)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        if current_draft().changes:
            return super().response_change(request, obj)
        messages.info(request, "Nothing had changed, so nothing was saved.")
        if "_continue" in request.POST:
            return redirect(request.get_full_path())
        return self.response_post_save_change(request, obj)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["epoch"] = Workspace.load().epoch
        if (row := kwargs.get("obj")) and DRY_RUN not in request.POST:
            context["side"] = side_panel.for_stored_row(row, game_for(request))
        return super().render_change_form(request, context, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Content) -> None:
        with deleting(request, f"Delete {self.opts.verbose_name} {obj}"):
            self.delete_rows([obj])

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        with deleting(request, f"Delete {queryset.count()} {self.opts.verbose_name_plural}"):
            self.delete_rows(list(queryset))

    def delete_rows(self, rows: list[Any]) -> None:
        self.model.objects.filter(pk__in=[row.pk for row in rows]).delete()

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        if not object_id.isdecimal():
            raise Http404
        return redirect("history:row", self.opts.db_table, object_id)

    # The workspace keeps a fuller history than Django's log.
    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        pass

    log_change = log_deletions = construct_change_message = log_addition


def _labelled_errors(response: Any) -> Any:
    """The errors of an admin page that did not validate, each with its field's label."""
    context = getattr(response, "context_data", None)
    if context is None:
        return ["This row no longer exists."]
    inlines = (form for inline in context["inline_admin_formsets"] for form in inline.formset)
    return [
        f"{form[name].label}: {message}" if name in form.fields else message
        for form in (context["adminform"].form, *inlines)
        for name, errors in form.errors.items()
        for message in errors
    ]
