from django import template

from reldens_admin.panel import diffs

register = template.Library()
register.filter("diff_lines", diffs.lines)
register.filter(diffs.file_versions)
