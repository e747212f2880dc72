from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.views.decorators.http import require_POST

from config.editing import set_value
from reldens_admin.engine.config import COMPACT, ValueType
from reldens_admin.panel.pages import game_for, page, redirect_back
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError


@page("config.add_config", "config.change_config")
@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    state = request.POST.get("state")
    if state not in ("on", "off"):
        return HttpResponseBadRequest("state must be on or off.")
    if state == "on" and not game_for(request).plugin.has_client_script:
        raise UserError(
            "Compact scene data needs the plugin's client script, which no browser has been seen "
            "to run. Install the plugin, and join the game once."
        )
    with action(f"Turn compact scene data {state}", author=request.user):
        set_value(COMPACT, state == "on", ValueType.BOOLEAN, author=request.user)
    messages.success(request, f"Compact scene data is {state}. The game follows once published.")
    return redirect_back(request)
