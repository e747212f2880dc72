"""What the panel's own views have in common."""

from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme

from reldens_admin.panel.once import View
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import Workspace

_T = TypeVar("_T")


def page(
    *permissions: str, cacheable: bool = False, upload_bytes: int = 0
) -> Callable[[View], View]:
    """A view behind the admin's login and CSRF check, for users with all these permissions.

    One that takes files says how many bytes of them.
    """

    def protect(view: View) -> View:
        permitted = permission_required(permissions, raise_exception=True)(view)
        protected: Any = admin.site.admin_view(permitted, cacheable=cacheable)
        protected.upload_bytes, protected.permissions = upload_bytes, permissions
        return protected  # type: ignore[no-any-return]

    return protect


def render_page(
    request: HttpRequest, template: str, title: str, **context: Any
) -> TemplateResponse:
    return TemplateResponse(
        request, template, admin.site.each_context(request) | {"title": title} | context
    )


def redirect_back(request: HttpRequest) -> HttpResponse:
    """To the page named in `next`, else to the one that the request came from, else home."""
    for url in (request.POST.get("next"), request.headers.get("Referer")):
        if url and url_has_allowed_host_and_scheme(url, request.get_host()):
            return HttpResponseRedirect(url)
    return redirect("admin:index")


def _once_for_each_request(load: Callable[[], _T]) -> Callable[[HttpRequest], _T]:
    loaded: WeakKeyDictionary[HttpRequest, _T] = WeakKeyDictionary()

    def get(request: HttpRequest) -> _T:
        if request not in loaded:
            loaded[request] = load()
        return loaded[request]

    return get


#: Each is as it was when this request first asked for it.
game_for = _once_for_each_request(load_game)
workspace_for = _once_for_each_request(Workspace.load)
