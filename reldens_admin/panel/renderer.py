"""Drawing form widgets. Django nests templates for each input and option, which is slow."""

from typing import Any

from django.forms.renderers import TemplatesSetting
from django.forms.utils import flatatt
from django.http import HttpRequest
from django.utils.html import format_html

from reldens_admin.panel.widgets import select_options

_PLAIN_INPUTS = {f"django/forms/widgets/{kind}.html" for kind in ("text", "number", "hidden")}
_SELECT = "django/forms/widgets/select.html"


def _input(widget: dict[str, Any]) -> str:
    attributes = flatatt({"value": widget["value"]} | widget["attrs"])
    return format_html('<input type="{}" name="{}"{}>', widget["type"], widget["name"], attributes)


def _select(widget: dict[str, Any]) -> str:
    options = [option for _, group, _ in widget["optgroups"] for option in group]
    chosen = next((str(option["value"]) for option in options if option["selected"]), None)
    html = select_options(((option["value"], option["label"]) for option in options), chosen)
    name, attributes = widget["name"], flatatt(widget["attrs"])
    return format_html('<select name="{}"{}>{}</select>', name, attributes, html)


def _is_plain(select: dict[str, Any]) -> bool:
    return not (select["attrs"].get("multiple") or any(name for name, *_ in select["optgroups"]))


class Renderer(TemplatesSetting):
    def render(self, template_name: str, context: Any, request: HttpRequest | None = None) -> Any:
        if template_name in _PLAIN_INPUTS:
            return _input(context["widget"])
        if template_name == _SELECT and _is_plain(context["widget"]):
            return _select(context["widget"])
        return super().render(template_name, context, request)
