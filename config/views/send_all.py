from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from config.editing import set_value
from reldens_admin.engine.config import SEND_ALL, ValueType
from reldens_admin.panel.pages import page, redirect_back
from reldens_admin.workspace.actions import action


@page("config.add_config", "config.change_config")
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    """The form names the state that it wants, so a double click or a stale page is harmless."""
    state = request.POST.get("state")
    if state not in ("on", "off"):
        return HttpResponseBadRequest("state must be on or off.")
    with action(f"Turn sendAll {state}", author=request.user):
        set_value(SEND_ALL, state == "on", ValueType.BOOLEAN, author=request.user)
    messages.success(request, f"sendAll is {state}. The game follows once it is published.")
    return redirect_back(request)
