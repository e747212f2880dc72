from collections.abc import Iterable
from html import escape

from django import template
from django.template.defaultfilters import pluralize
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from reldens_admin.engine import js
from reldens_admin.engine.sizes import size_text
from reldens_admin.panel import links
from reldens_admin.panel.deleting import ConfirmationForm
from reldens_admin.panel.middleware import upload_limit

register = template.Library()
register.filter(links.field_url)
register.filter(js.printable)
register.filter(upload_limit)
register.simple_tag(links.row_url)


@register.filter
def size(count: int | None) -> str:
    return "never opens" if count is None else size_text(count)


@register.filter
def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{pluralize(count)}"


@register.simple_tag
def select_options(choices: Iterable[tuple[object, object]], chosen: object) -> str:
    # format_html_join is four times slower, which shows with 500 rooms.
    return mark_safe(
        "".join(
            f'<option value="{escape(str(value))}"{" selected" * (str(value) == chosen)}>'
            f"{escape(str(label))}</option>"
            for value, label in choices
        )
    )


@register.simple_tag
def seen_action() -> str:
    """The hidden input that a delete's confirmation needs."""
    return ConfirmationForm()["seen_action"].as_widget()


@register.simple_tag
def bar(part: float, whole: float) -> str:
    """A proportion, drawn beside the number that says it."""
    return format_html('<span class="bar" data-share="{}"></span>', round(min(part / whole, 1), 3))
