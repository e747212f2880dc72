"""A row's form: every save goes through the write gate, and the page shows its verdict."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.admin import helpers
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from reldens_admin.engine.problems import Problem
from reldens_admin.panel import layout, side_panel, slots
from reldens_admin.panel.admin.inlines import PartOptions, inlines_of
from reldens_admin.panel.admin.lists import TableAdmin
from reldens_admin.panel.fields import GameFieldsMixin
from reldens_admin.panel.outcomes import warn
from reldens_admin.panel.pages import game_for, workspace_for
from reldens_admin.panel.permissions import require_all
from reldens_admin.panel.saving import PageForms
from reldens_admin.panel.used_by import implied_files
from reldens_admin.workspace.actions import action, current_draft, dry_run
from reldens_admin.workspace.errors import Refused
from reldens_admin.workspace.tables import content_tables, unpulled_tables

#: In a form's data, asks for the verdict on it without saving, or names one of `slots.previews`.
DRY_RUN = "_dry_run"
_VERDICT = "panel/side_panel.html"


class _DryRunDone(Exception):
    """Leaves Django's view once the rows are written, before it announces a save."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


class _FormsRefused(Exception):
    """Leaves Django's view, which rolls back, with the forms that it has built."""

    def __init__(self, forms: PageForms, problems: Sequence[Problem]) -> None:
        self.forms, self.problems = forms, problems


class FormAdmin(GameFieldsMixin, TableAdmin):
    change_form_template = "panel/change_form.html"
    #: These parts come first, in this order.
    part_options: PartOptions = {}

    def defaults(self) -> dict[str, Any]:
        return super().defaults() | {
            "fields": None if self.fieldsets else layout.form_lines(self.model),
            "autocomplete_fields": layout.searched_references(self.model),
            "inlines": inlines_of(self.model, self.part_options),
        }

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        """An admin's own `fieldsets` leave out the ignored columns, which come last."""
        return [*super().get_fieldsets(request, obj), *layout.ignored_fieldsets(self.model)]

    def get_inlines(self, request: HttpRequest, obj: Any) -> Any:
        waiting = unpulled_tables(workspace_for(request))
        inlines: Any = super().get_inlines(request, obj)
        inlines = [inline for inline in inlines if inline.table not in waiting]
        if DRY_RUN in request.POST:  # It has no use for the empty ones, which are most.
            return [i for i in inlines if request.POST.get(f"{i.prefix}-TOTAL_FORMS") != "0"]
        return inlines

    def starting_parts(self, request: HttpRequest) -> Mapping[Any, list[dict[str, Any]]]:
        """The parts that a new row's form opens with, by their model, as a preset has them."""
        return {}

    def get_formset_kwargs(self, request: HttpRequest, obj: Any, inline: Any, prefix: str) -> Any:
        options = super().get_formset_kwargs(request, obj, inline, prefix)
        # Once they are sent they are no initial values, which Django would leave unsaved.
        if request.method == "GET" and obj.pk is None:
            options["initial"] = self.starting_parts(request).get(inline.model)
        return options

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        view = partial(super().changeform_view, request, *args, **kwargs)
        if request.method != "POST":
            return view()
        if DRY_RUN in request.POST:
            return self._verdict(request, view)
        try:
            with action("Edit", author=request.user):
                return view()
        except _FormsRefused as refused:
            refused.forms.reject(refused.problems)
            return self._show_again(request, refused.forms)

    def _verdict(self, request: HttpRequest, view: Callable[[], HttpResponse]) -> HttpResponse:
        with dry_run():
            try:
                errors = _labelled_errors(view())
            except _DryRunDone as done:
                return done.response
        return render(request, _VERDICT, {"invalid": errors})

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        forms, draft = PageForms(form, formsets, is_new=not change), current_draft()
        super().save_related(request, form, formsets, change)
        self.after_saving(form.instance)
        if DRY_RUN in request.POST:
            if preview := slots.previews.get(request.POST[DRY_RUN]):
                raise _DryRunDone(preview(request, form.instance))
            side = side_panel.for_dry_run(draft, forms, game_for(request))
            raise _DryRunDone(render(request, _VERDICT, {"side": side}))
        require_all(request, (each for each in draft.changes if each.after is None))
        draft.label = f"{'Edit' if change else 'Add'} {self.opts.verbose_name} {form.instance}"
        try:
            draft.refuse_if_broken()
        except Refused as refusal:
            raise _FormsRefused(forms, refusal.problems) from None
        warn(request, draft)

    def after_saving(self, row: Any) -> None:
        """Further writes that follow from the row and its parts. The verdict includes them."""

    def _show_again(self, request: HttpRequest, forms: PageForms) -> HttpResponse:
        """The page as Django shows it for forms that did not validate."""
        row, formsets = None if forms.is_new else forms.main.instance, list(forms.formsets)
        fieldsets: Any = self.get_fieldsets(request, row)
        main = helpers.AdminForm(
            forms.main, fieldsets, {}, self.get_readonly_fields(request, row), self
        )
        instances = self.get_inline_instances(request, row)
        inlines = self.get_inline_formsets(request, formsets, instances, row)
        context = self.admin_site.each_context(request) | {
            "title": f"{'Change' if row else 'Add'} {self.opts.verbose_name}",
            "adminform": main,
            "object_id": row and row.pk,
            "original": row,
            "is_popup": False,
            "media": sum((inline.media for inline in inlines), self.media + main.media),
            "inline_admin_formsets": inlines,
            "errors": helpers.AdminErrorList(forms.main, formsets),
            "preserved_filters": self.get_preserved_filters(request),
        }
        return self.render_change_form(request, context, add=not row, change=bool(row), obj=row)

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
        listed = (t for t, model in content_tables().items() if layout.fits_drop_down(model))
        context["lookups"] = " ".join(map(workspace_for(request).stamp, listed))
        if (row := kwargs.get("obj")) and DRY_RUN not in request.POST:
            also = context["adminform"].form.also_shown()
            context["side"] = side_panel.for_stored_row(row, game_for(request), also)
            context["implied_files"] = implied_files(row)
        response: HttpResponse = super().render_change_form(request, context, *args, **kwargs)
        return response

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
