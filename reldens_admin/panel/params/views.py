from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from reldens_admin.engine import js
from reldens_admin.panel.pages import page
from reldens_admin.panel.params.field import ParamsWidget, classes_of, editor_state
from reldens_admin.workspace.fields import JsonText
from reldens_admin.workspace.models import Workspace
from reldens_admin.workspace.tables import all_tables


def _json_field(table: str, column: str) -> JsonText[Any, Any] | None:
    field = all_tables()[table].columns().get(column) if table in all_tables() else None
    return field if isinstance(field, JsonText) else None


@page("workspace.view_workspace")
@require_POST
def redraw(request: HttpRequest, table: str, column: str) -> HttpResponse:
    """An editor's text and form, in step again after a change of tab or of class."""
    if (field := _json_field(table, column)) is None:
        raise Http404

    def submitted(field: JsonText[Any, Any], name: str) -> str:
        return ParamsWidget(field).value_from_datadict(request.POST, {}, name)

    version, private = Workspace.load().version, _json_field(table, "private_params")
    behaviour = submitted(private, private.name) if private else None
    classes = classes_of(request.POST.get("class_type"), behaviour, version)
    text = submitted(field, request.GET.get("name", column))
    state = editor_state(field.vocabulary, text, classes, version) | {"text": text}
    return HttpResponse(js.stringify(state), content_type="application/json")
