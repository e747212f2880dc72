from django.urls import path

from audio import views

app_name = "audio"
urlpatterns = [path("rooms/room/<int:room_id>/music/", views.room_music, name="room_music")]
