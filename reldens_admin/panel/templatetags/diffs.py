from functools import cache
from typing import Any

from django import template

from reldens_admin.panel import diffs
from reldens_admin.workspace.changes import Change

register = template.Library()
register.filter(diffs.file_versions)


@register.simple_tag(takes_context=True)
def diff_lines(context: Any, change: Change) -> list[diffs.Line]:
    # Kept for the whole page, which so reads each look-up table once.
    names = context.render_context.dicts[0].setdefault(diffs.names_in, cache(diffs.names_in))
    return diffs.lines(change, names)
