from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from reldens_admin.workspace.models import Workspace


@require_safe
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    """For monitors, so it needs no login and tells nothing but whether the database answers."""
    try:
        Workspace.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "unavailable"}, status=503)
    return JsonResponse({"status": "ok"})
