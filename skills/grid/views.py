from django import forms
from django.http import HttpRequest, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from reldens_admin.panel.pages import page
from reldens_admin.workspace.errors import UserError
from skills.grid import tools
from skills.grid.drawing import Grid
from skills.grid.edits import Edits
from skills.grid.formula import FormulaError
from skills.grid.sheet import Sheet

_ANY_ID = {"required": False, "min_value": 0, "max_value": 2**62}


class EditsField(forms.CharField):
    widget = forms.HiddenInput

    def clean(self, value: str | None) -> Edits:
        try:
            return Edits.parse(value or "")
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class RedrawForm(forms.Form):
    edits = EditsField(required=False)
    player_class = forms.IntegerField(**_ANY_ID)  # type: ignore[arg-type]
    levels_set = forms.IntegerField(**_ANY_ID)  # type: ignore[arg-type]
    add = forms.BooleanField(required=False)
    remove = forms.IntegerField(required=False)


def _valid(form: forms.Form) -> forms.Form:
    for name, errors in form.errors.items():
        raise UserError(f"{form[name].label}: {errors[0]}")
    return form


@page("skills.view_classpath")
@require_POST
def redraw(request: HttpRequest) -> JsonResponse:
    """The grid and its charts as they would be with these edits. It writes nothing."""
    data = _valid(RedrawForm(request.POST)).cleaned_data
    edits, stored = data["edits"], Sheet.load(data["player_class"], data["levels_set"])
    if data["add"]:
        tools.add_level(edits, stored)
    if data["remove"] is not None:
        tools.remove_level(edits, stored, data["remove"])
    if "formula" in request.POST:
        _valid(form := tools.FillForm(request.POST))
        try:
            form.fill(edits, stored)
        except FormulaError as error:
            raise UserError(str(error)) from None
    context = {"grid": Grid(stored, edits)}
    parts = {name: render_to_string(f"skills/{name}.html", context) for name in ("grid", "charts")}
    return JsonResponse(parts | {"edits": str(edits)})
