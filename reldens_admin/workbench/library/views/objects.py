from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from objects.models import GameObject
from reldens_admin.panel.outcomes import announce
from reldens_admin.panel.pages import page
from reldens_admin.panel.permissions import require_all
from reldens_admin.workbench.library.copies import duplicate_object
from reldens_admin.workspace.actions import action


@page("objects.add_gameobject")
@require_POST
def duplicate(request: HttpRequest, object_id: int) -> HttpResponse:
    obj = get_object_or_404(GameObject, pk=object_id)
    with action(f"Duplicate object {obj}", author=request.user) as draft:
        copy = duplicate_object(obj)
        require_all(request, draft.changes)
    announce(request, draft, f"This is {copy}, a copy of {obj}.")
    return redirect("admin:objects_gameobject_change", copy.pk)
