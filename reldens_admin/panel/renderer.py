"""Drawing form widgets."""

from typing import Any

from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html

_PLAIN_INPUTS = {f"django/forms/widgets/{kind}.html" for kind in ("text", "number", "hidden")}


class Renderer(TemplatesSetting):
    """Django draws a plain input with three nested templates, which is a third of a form's time."""

    def render(self, template_name: str, context: Any, request: HttpRequest | None = None) -> Any:
        if template_name not in _PLAIN_INPUTS:
            return super().render(template_name, context, request)
        widget = context["widget"]
        attributes = flatatt({"value": widget["value"]} | widget["attrs"])
        return format_html(
            '<input type="{}" name="{}"{}>', widget["type"], widget["name"], attributes
        )
