from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from reldens_admin.engine import js
from reldens_admin.panel import links, slots, wording
from reldens_admin.panel.deleting import ConfirmationForm
from reldens_admin.panel.files import file_url
from reldens_admin.panel.middleware import upload_limit
from reldens_admin.panel.widgets import select_options

register = template.Library()
register.filter(links.field_url)
register.filter(js.printable)
register.filter(file_url)
register.filter(upload_limit)
register.simple_tag(links.row_url)


register.filter(wording.size)
register.filter(wording.counted)
register.simple_tag(select_options)


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, table: str | None = None) -> str:
    """What upper layers have put into this place of a page."""
    engine: Any = context.template.engine  # type: ignore[union-attr]
    parts = []
    for filling in slots.fillings(name, table):
        with context.push(filling.context):
            parts.append(engine.get_template(filling.template).render(context))
    return mark_safe("".join(parts))


@register.simple_tag
def seen_action() -> str:
    """The hidden input that a delete's confirmation needs."""
    return ConfirmationForm()["seen_action"].as_widget()


@register.simple_tag
def bar(part: float, whole: float) -> str:
    """A proportion, drawn beside the number that says it."""
    return format_html('<span class="bar" data-share="{}"></span>', round(min(part / whole, 1), 3))
