"""The answer to a request that could not be taken just now. It keeps what was typed."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse

_LOGGED_OUT = "Your login has expired, so nothing was saved yet."
#: Fields that are never written into a page.
_SECRET = ("password", "connect-place")


def wants_json(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def is_own_post(request: HttpRequest) -> bool:
    """Whether one of the panel's pages sent it. Another site's form is never offered again."""
    origins = (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL or None)
    return request.method == "POST" and request.headers.get("Origin", "") in origins


def refuse(request: HttpRequest, reason: str, status: int, **context: object) -> HttpResponse:
    """A page that needs no database, since that may be what has failed."""
    if wants_json(request):
        return JsonResponse({"error": reason})
    return render(request, "panel/resend.html", {"reason": reason} | context, status=status)


def offer_again(request: HttpRequest, reason: str, status: int, **context: object) -> HttpResponse:
    if is_own_post(request) and not any(word in name for name in request.POST for word in _SECRET):
        typed = [(name, value) for name, values in request.POST.lists() for value in values]
        context["typed"] = [pair for pair in typed if pair[0] != "csrfmiddlewaretoken"]
        context["files"] = list(request.FILES.lists())
        context["can_resend"] = True
    return refuse(request, reason, status, **context)


def ask_to_log_in(request: HttpRequest) -> HttpResponse:
    advice = " Log in again in another tab, and then try again here." * wants_json(request)
    return offer_again(request, _LOGGED_OUT + advice, 403, needs_login=True)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Logging in, in any tab, makes the forms that are already open out of date."""
    if not is_own_post(request):
        return refuse(request, "The form did not come from this panel, so it was refused.", 403)
    if request.path in (reverse("admin:login"), reverse("admin:logout")):
        return redirect("admin:index")
    if not request.user.is_authenticated:
        return ask_to_log_in(request)
    return offer_again(request, "You have logged in again since this form was opened.", 403)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = "The server cannot read this request, or does not answer to this host name."
    if isinstance(exception, TooManyFilesSent):
        reason = f"Choose at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at once."
    elif isinstance(exception, TooManyFieldsSent | RequestDataTooBig):
        reason = "The form has more fields or more text than the panel takes at once."
    return refuse(request, f"Nothing was saved. {reason}", 400)
