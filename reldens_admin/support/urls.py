from django.urls import path

from reldens_admin.support.views import player

app_name = "support"
urlpatterns = [
    path("<int:environment_id>/players/<int:player_id>/", player.show, name="player"),
]
