from functools import cache, wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import PermissionsMixin
from django.http import HttpRequest
from django.urls import reverse

from reldens_admin.menu import menu
from reldens_admin.panel.once import View, act_once
from reldens_admin.panel.resending import ask_to_log_in, is_own_post

_url = cache(reverse)


def _menu(user: PermissionsMixin, path: str) -> dict[str, list[tuple[str, str, bool]]]:
    links = {
        section: [
            (item.label, _url(item.url_name)) for item in items if user.has_perm(item.permission)
        ]
        for section, items in menu().items()
    }
    above = [url for items in links.values() for _, url in items if path.startswith(url)]
    current = max(above, key=len, default=None)
    return {
        section: [(label, url, url == current) for label, url in items]
        for section, items in links.items()
        if items
    }


class ReldensSite(admin.AdminSite):
    site_header = site_title = "Reldens Admin"
    site_url = None
    empty_value_display = "–"
    enable_nav_sidebar = False

    def admin_view(self, view: View, cacheable: bool = False) -> View:  # type: ignore[override]
        """Every page passes through here, Django's own and ours."""
        protected = super().admin_view(act_once(view), cacheable)

        @wraps(protected)
        def keep_typed_work(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            is_lost = is_own_post(request) and not self.has_permission(request)
            if is_lost and request.path != _url("admin:logout"):
                return ask_to_log_in(request)
            return protected(request, *args, **kwargs)

        return keep_typed_work

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The menu replaces Django's list of apps, which every page would otherwise build."""
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        if request.user.is_authenticated:
            context["menu"] = _menu(request.user, request.path)
        return context
