from typing import Any

from django import template

from reldens_admin.panel.pages import game_for

register = template.Library()


@register.inclusion_tag("config/compact_switch.html", takes_context=True)
def compact_switch(context: template.RequestContext) -> dict[str, Any]:
    return {"game": game_for(context.request), "perms": context["perms"]}
