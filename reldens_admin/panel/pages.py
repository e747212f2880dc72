"""What the panel's own views have in common."""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from django.contrib import admin
from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.http import url_has_allowed_host_and_scheme

from reldens_admin.engine.game import Game
from reldens_admin.panel.once import View
from reldens_admin.workspace.loader import load_game
from reldens_admin.workspace.models import Workspace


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


_loaded: WeakKeyDictionary[HttpRequest, tuple[Workspace, Game]] = WeakKeyDictionary()


def _state(request: HttpRequest) -> tuple[Workspace, Game]:
    if request not in _loaded:
        workspace = Workspace.load()
        _loaded[request] = workspace, load_game(workspace=workspace)
    return _loaded[request]


def workspace_for(request: HttpRequest) -> Workspace:
    """The workspace as it was when this request first asked for it, or for the game."""
    return _state(request)[0]


def game_for(request: HttpRequest) -> Game:
    """The game as it was when this request first asked for it, or for the workspace."""
    return _state(request)[1]
