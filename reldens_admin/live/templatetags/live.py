from django import template

from reldens_admin.sync.queries import connected

register = template.Library()
register.simple_tag(connected, name="connected_environments")
