"""The parts of a list page. They are many and alike, and templates would take far longer."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django import template
from django.contrib.admin.templatetags.admin_list import result_headers
from django.contrib.admin.utils import display_for_field, display_for_value, lookup_field
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from reldens_admin.panel import slots
from reldens_admin.panel.links import row_url
from reldens_admin.panel.widgets import select_options

register = template.Library()
register.filter(result_headers)


def _cell(changelist: Any, row: Any, column: str) -> str:
    field, _, value = lookup_field(column, row, changelist.model_admin)
    empty = changelist.model_admin.admin_site.empty_value_display
    if field and field.choices:
        value = display_for_field(value, field, empty)
    elif isinstance(value, str):
        value = value if value.strip() else empty
    elif not isinstance(value, int):
        value = display_for_value(value, empty)
    return value if isinstance(value, SafeString) else escape(str(value))


def _url(changelist: Any, row: Any, better_page: str | None) -> str:
    if better_page:
        return f"{better_page}{row.pk}/"
    url = row_url(changelist.opts.db_table, row.pk)
    return f"{url}?{changelist.preserved_filters}" if changelist.preserved_filters else url


def _cells(changelist: Any, row: Any, better_page: str | None) -> Iterator[str]:
    for column in changelist.list_display:
        html = _cell(changelist, row, column)
        if column in (changelist.list_display_links or ()):
            url = _url(changelist, row, better_page)
            yield f'<th scope="row"><a href="{escape(url)}">{html}</a></th>'
        else:
            yield f'<td class="field-{column}">{html}</td>'


@register.simple_tag
def result_rows(changelist: Any) -> str:
    find = slots.better_pages.get(changelist.opts.db_table)
    better_page = find() if find else None
    rows = ("".join(_cells(changelist, row, better_page)) for row in changelist.result_list)
    return mark_safe("".join(f"<tr>{cells}</tr>" for cells in rows))


@register.simple_tag
def filter_select(changelist: Any, spec: Any) -> str:
    """A list filter as a drop-down, which stays small with hundreds of choices."""
    choices = list(spec.choices(changelist))
    chosen = next((choice["query_string"] for choice in choices if choice["selected"]), None)
    return format_html(
        "<label>{} <select data-navigate>{}</select></label>",
        str(spec.title).capitalize(),
        select_options(((c["query_string"], c["display"]) for c in choices), chosen),
    )
