from django import template

from reldens_admin.support.database import connected

register = template.Library()
register.simple_tag(connected, name="connected_environments")
