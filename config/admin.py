from django.contrib import admin

from config.models import Config, ConfigType
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter


@admin.register(Config)
class ConfigAdmin(ContentAdmin):
    list_display = ["path", "scope", "value", "type", "problems"]
    list_select_related = ["type"]
    list_filter = ["scope", "type", ProblemFilter]
    search_fields = ["path", "value"]
    ordering = ["scope", "path"]
    fields = ["scope", "path", "type", "value"]


@admin.register(ConfigType)
class ConfigTypeAdmin(ContentAdmin):
    list_display = ["label", "id"]
    search_fields = fields = ("label",)
    empty_hint = "These come with a pull from the game."
