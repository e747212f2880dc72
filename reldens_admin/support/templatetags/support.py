from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html

from items.models import ICON, Item
from reldens_admin.engine.login import Account, Login
from reldens_admin.panel.files import url_of_path
from reldens_admin.panel.links import row_url
from reldens_admin.support.reading.inventory import Belonging
from reldens_admin.sync import queries
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import content_tables

register = template.Library()
register.simple_tag(queries.connected, name="connected_environments")
register.simple_tag(queries.pulled_if_connected)


def _pages(model: type[Content], keys: Sequence[str | None]) -> dict[str | None, str]:
    """The workspace's pages for an environment's things. Their ids differ, their keys do not."""
    (column,) = model.natural_key
    rows = model._base_manager.filter(**{f"{column}__in": keys}).values_list(column, "pk")
    return {key: row_url(model.table, pk) for key, pk in rows}


@register.simple_tag
def link_by_key(table: str, key: str, label: str) -> str:
    """Plain text if the workspace has no such row."""
    url = _pages(content_tables()[table], [key]).get(key)
    return format_html('<a href="{}">{}</a>', url, label) if url else format_html("{}", label)


@register.inclusion_tag("support/cards/belongings.html")
def belongings(request: HttpRequest, rows: Sequence[Belonging]) -> dict[str, Any]:
    pages = _pages(Item, [row.key for row in rows])
    icons = [url_of_path(request, ICON.path_of(row.key)) if row.key else "" for row in rows]
    return {
        "rows": [(row, icon, pages.get(row.key)) for row, icon in zip(rows, icons, strict=True)]
    }


@register.simple_tag
def account_badge(login: Login, role_id: int | None, status: str | None) -> str:
    account = Account(role_id, status)
    if role_id is None:
        tone, label = "error", "No account"
    elif login.is_banned(account):
        tone, label = "error", "Banned"
    elif role_id in login.admin_roles:
        tone, label = "warning", "Game admin"
    else:
        tone, label = "", "Guest" if login.is_guest(account) else "Registered"
    return format_html('<span class="badge {}">{}</span>', tone, label)


@register.filter
def duration(length: timedelta) -> str:
    hours, minutes = divmod(max(int(length.total_seconds()), 0) // 60, 60)
    if hours:
        return f"{hours:,} h {minutes} min"
    return f"{minutes} min" if minutes else "under a minute"
