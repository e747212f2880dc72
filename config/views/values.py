"""What the settings' list and form ask of the server while somebody types."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST

from config.editing import find, set_value
from config.forms import as_type, reading, value_widget
from config.models import Config
from reldens_admin.engine.config import SEND_ALL
from reldens_admin.panel.outcomes import consequences
from reldens_admin.panel.pages import page
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError


@page("config.view_config")
@require_POST
def preview(request: HttpRequest) -> JsonResponse:
    text, value_type = request.POST.get("value", ""), as_type(request.POST.get("type"))
    attrs = {"id": "id_value", "aria-describedby": "id_value_helptext"}
    widget = value_widget(text, value_type).render("value", text, attrs)
    return JsonResponse({"input": widget, "reading": reading(text, value_type)})


@page("config.change_config")
@require_POST
def save_cell(request: HttpRequest) -> JsonResponse:
    """Save a value typed in the list, unless the row is no longer as the list showed it."""
    name, seen = request.POST.get("name", ""), request.POST.get("seen")
    with action(f"Edit setting {name}", author=request.user) as draft:
        stored = find(name)
        if stored is None:
            raise UserError("Somebody has renamed or deleted this setting. Reload the page.")
        if (stored.value, as_type(stored.type)) != (seen, as_type(request.POST.get("type"))):
            raise UserError(
                f"Somebody has changed this setting, and its value is now “{stored.value:.80}”. "
                "Nothing was saved. Reload the page to edit it."
            )
        row = set_value(name, request.POST.get("value", seen), author=request.user)
    columns: Any = admin.site.get_model_admin(Config)
    columns.prepare_rows(request, [row])
    return JsonResponse(
        {
            "value": columns.value_cell(row),
            "problems": columns.problems(row) or columns.get_empty_value_display(),
            "warnings": consequences(draft),
            # The banner above the list has come or gone.
            "reload": name == SEND_ALL,
        }
    )
