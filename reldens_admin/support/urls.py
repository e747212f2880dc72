from django.urls import path

from reldens_admin.support.views import player, search

app_name = "support"
urlpatterns = [
    path("", search.start, name="start"),
    path("<int:environment_id>/players/", search.find, name="search"),
    path("<int:environment_id>/players/<int:player_id>/", player.show, name="player"),
]
