from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from reldens_admin.engine import js
from reldens_admin.engine.vocabulary import COLUMNS
from reldens_admin.panel.pages import page
from reldens_admin.panel.params.field import ParamsWidget, classes_of, editor_state
from reldens_admin.workspace.models import Workspace


@page("workspace.view_workspace")
@require_POST
def redraw(request: HttpRequest, column: str) -> HttpResponse:
    """An editor's text and form, in step again after a change of tab or of class."""
    if column not in COLUMNS:
        raise Http404

    def submitted(column: str, name: str) -> str:
        return ParamsWidget(column).value_from_datadict(request.POST, {}, name)

    version = Workspace.load().version
    private = submitted("private_params", "private_params")
    classes = classes_of(request.POST.get("class_type"), private, version)
    text = submitted(column, request.GET.get("name", column))
    state = editor_state(column, text, classes, version) | {"text": text}
    return HttpResponse(js.stringify(state), content_type="application/json")
