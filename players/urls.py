from django.urls import path

from players import views

app_name = "players"
urlpatterns = [
    path("players/player/move/", views.move, name="move"),
    path("players/player/<int:pk>/cancel-move/", views.cancel_move, name="cancel_move"),
]
