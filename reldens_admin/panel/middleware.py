from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin

from reldens_admin.panel.pages import redirect_back, render_page
from reldens_admin.workspace.errors import UserError


class RefusalMiddleware(MiddlewareMixin):
    """Shows a UserError from any view as a message, so that no view needs to catch one."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, UserError):
            return None
        if request.headers.get("Accept") == "application/json":
            # A refusal is an everyday answer, not one for the browser to log as a failure.
            return JsonResponse({"error": str(error)})
        messages.error(request, str(error))
        if request.method == "POST":
            return redirect_back(request)
        response = render_page(request, "admin/base_site.html", "That did not work")
        response.status_code = 422
        return response
