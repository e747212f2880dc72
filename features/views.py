import json

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST

from features.forms import SnippetTextForm
from features.models import Snippet
from reldens_admin.panel.pages import page
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError


@page("features.change_snippet")
@require_POST
def save_text(request: HttpRequest, snippet_id: int) -> JsonResponse:
    """Save a text typed in the list. The answer has the row as it now is, for the next save."""
    with action("Edit snippet", author=request.user) as draft:
        if (snippet := Snippet.objects.filter(pk=snippet_id).first()) is None:
            raise UserError("Somebody has deleted this snippet.")
        form = SnippetTextForm(request.POST, instance=snippet)
        if form.is_valid():
            draft.label = f"Edit snippet {form.save()}"
        seen = json.dumps(Snippet.rows(pk=snippet_id)[snippet_id])
    errors = [str(message) for messages in form.errors.values() for message in messages]
    return JsonResponse({"seen": seen, "error": " ".join(errors)})
