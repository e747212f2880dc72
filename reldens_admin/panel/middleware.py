import logging

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from reldens_admin.panel.pages import redirect_back, render_page
from reldens_admin.panel.resending import offer_again, refuse, wants_json
from reldens_admin.workspace.errors import UserError, temporary_cause

logger = logging.getLogger(__name__)


def upload_limit(request: HttpRequest) -> int:
    """How many bytes of files the view that this request is for takes."""
    return getattr(request.resolver_match and request.resolver_match.func, "upload_bytes", 0)


class LengthLimitMiddleware(MiddlewareMixin):
    """Refuses a body by its declared length. It comes before anything that would read one."""

    def process_view(self, request: HttpRequest, view: object, *_: object) -> HttpResponse | None:
        declared = str(request.META.get("CONTENT_LENGTH") or 0)
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if not declared.isdecimal() or float(declared) <= limit:
            return None
        if upload_limit(request) and not request.user.has_perms(view.permissions):  # type: ignore[attr-defined]
            reason = "Log in, with a role that may upload, and then send the files again."
            return refuse(request, f"Nothing was saved. {reason}", 403)
        if float(declared) <= (limit := limit + upload_limit(request)):
            return None
        reason = f"Nothing was saved. This address takes at most {limit / 2**20:,.1f} MB at once."
        if request.resolver_match and request.resolver_match.namespace == "api":
            return JsonResponse({"error": reason}, status=413)
        return refuse(request, reason, 413)


class RefusalMiddleware(MiddlewareMixin):
    """Shows why any view has refused, or could not finish, so that no view needs to."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if cause := temporary_cause(error):
            if not isinstance(error, UserError):
                logger.error("%s %s failed: %s", request.method, request.path, error)
            return offer_again(request, cause, 503)
        if not isinstance(error, UserError):
            return None
        if wants_json(request):
            # A refusal is an everyday answer, not one for the browser to log as a failure.
            return JsonResponse({"error": str(error)})
        messages.error(request, str(error))
        if request.method == "POST":
            return redirect_back(request)
        response = render_page(request, "admin/base_site.html", "That did not work")
        response.status_code = 422
        return response
