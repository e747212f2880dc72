from collections import defaultdict
from functools import cache, lru_cache, partial, wraps
from typing import Any

from django.contrib import admin
from django.contrib.auth.models import PermissionsMixin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from reldens_admin.menu import Item, menu
from reldens_admin.panel.once import View, act_once
from reldens_admin.panel.pages import workspace_for
from reldens_admin.panel.resending import ask_to_log_in, is_own_post
from reldens_admin.sync import pending_count

_url = cache(reverse)


@lru_cache(maxsize=256)
def _menu_html(items: tuple[tuple[str, Item], ...], current: str | None, count: int | None) -> str:
    """Few people and pages differ here, so it is drawn once for each kind."""
    sections = defaultdict(list)
    for section, item in items:
        sections[section].append((item, url := _url(item.url_name), url == current))
    context = {"links_by_section": dict(sections), "pending_count": count}
    return render_to_string("admin/menu.html", context)


def _menu(user: PermissionsMixin, request: HttpRequest) -> str:
    everything = ((section, item) for section, items in menu().items() for item in items)
    allowed = tuple(pair for pair in everything if user.has_perm(pair[1].permission))
    if not allowed:
        return ""
    above = (url for _, item in allowed if request.path.startswith(url := _url(item.url_name)))
    count = pending_count.known(workspace_for(request))
    return _menu_html(allowed, max(above, key=len, default=None), count)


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
            # Drawn only if the template asks, since a piece of a page has no menu.
            context["menu"] = cache(partial(_menu, request.user, request))
        return context
