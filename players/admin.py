from django.contrib import admin

from players.models import GameUser, Player
from reldens_admin.panel.admin import MirrorAdmin


@admin.register(GameUser)
class GameUserAdmin(MirrorAdmin):
    list_display = fields = ("username", "role_id", "status")
    search_fields = ["username"]


@admin.register(Player)
class PlayerAdmin(MirrorAdmin):
    list_display = fields = ("name", "user")
    list_select_related = ["user"]
    search_fields = ["name"]
