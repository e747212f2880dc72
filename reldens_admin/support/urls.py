from django.urls import path

from reldens_admin.support.views import acting, player, record, search

app_name = "support"
urlpatterns = [
    path("", search.start, name="start"),
    path("<int:environment_id>/players/", search.find, name="search"),
    path("<int:environment_id>/players/<int:player_id>/", player.show, name="player"),
    path("<int:environment_id>/players/<int:player_id>/<slug:slug>/", acting.on_player, name="act"),
    path("<int:environment_id>/move/", acting.move_many, name="move"),
    path("<int:environment_id>/notice/", acting.notice, name="notice"),
    path("<int:environment_id>/actions/", record.listing, name="record"),
    path("<int:environment_id>/actions/<int:pk>/undo/", acting.undo, name="undo"),
    path("actions/", record.listing, name="record"),
    path("actions/<int:pk>/", record.show, name="action"),
]
