"""The HTML of the settings list. Templates and form widgets would double the page's cost."""

from functools import lru_cache
from urllib.parse import quote

from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe

from config.forms import is_one_line
from config.models import PUBLIC_SCOPE, Config
from config.tree import visible_folders
from reldens_admin.engine.config import ValueType, misreading
from reldens_admin.engine.js import show
from reldens_admin.panel.links import row_url

#: The list's query parameter for a folder.
PREFIX = "path__startswith"

_PUBLIC = mark_safe(' <span class="badge" title="Visible to every player">public</span>')
_CURRENT = mark_safe(' aria-current="true"')


def path_label(path: str) -> str:
    """A long path wraps after a slash."""
    return mark_safe(escape(path).replace("/", "/<wbr>"))


def scope_label(scope: str) -> str:
    return format_html("{}{}", scope, _PUBLIC if scope == PUBLIC_SCOPE else "")


def _control(row: Config, editable: bool) -> str:
    if not editable or row.type_id == ValueType.JSON or not is_one_line(row.value):
        url, text = row_url(row.table, row.pk), row.value[:60]
        return format_html('<a href="{}#field-value">{}</a>', url, text)
    if row.type_id == ValueType.BOOLEAN:
        kind = 'type="checkbox" role="switch"' + " checked" * row.parsed
    else:
        kind = 'inputmode="decimal"' if row.type_id == ValueType.FLOAT else 'type="text"'
    return format_html(
        '<input {} value="{}" data-type="{}" aria-label="{}">',
        *(mark_safe(kind), row.value, row.type_id or "", row),
    )


def value_cell(row: Config, editable: bool) -> str:
    """The value, and what the engine reads wherever that is not plain to see."""
    control, text = _control(row, editable), row.value
    if misreading(text, row.type_id):
        return format_html(
            "{} <small>“{}” reads as {}</small>", control, text[:20], show(row.parsed)
        )
    if row.type_id in (ValueType.BOOLEAN, ValueType.COMMA_SEPARATED) and is_one_line(text):
        return format_html("{} <small>{}</small>", control, show(row.parsed))
    return control


@lru_cache(maxsize=64)
def folder_links(rows: tuple[tuple[str, str], ...], scope: str, prefix: str) -> str:
    return format_html_join(
        "",
        '<a class="depth-{}" href="?scope={}{}"{}><span>{}</span><small>{}</small></a>',
        (
            (
                min(folder.depth, 4),
                quote(folder.scope),
                folder.prefix and f"&{PREFIX}={quote(folder.prefix)}",
                _CURRENT if (folder.scope, folder.prefix) == (scope, prefix) else "",
                folder.name if folder.prefix else scope_label(folder.scope),
                folder.size,
            )
            for folder in visible_folders(rows, scope, prefix)
        ),
    )
