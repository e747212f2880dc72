from functools import cache
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import PermissionsMixin
from django.http import HttpRequest
from django.urls import reverse

from reldens_admin.menu import MENU

_url = cache(reverse)


def _menu(user: PermissionsMixin, path: str) -> dict[str, list[tuple[str, str, bool]]]:
    links = {
        section: [
            (item.label, _url(item.url_name)) for item in items if user.has_perm(item.permission)
        ]
        for section, items in MENU.items()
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

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The menu replaces Django's list of apps, which every page would otherwise build."""
        return []

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        if request.user.is_authenticated:
            context["menu"] = _menu(request.user, request.path)
        return context
