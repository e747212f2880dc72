from django.urls import path

from config.views import compact, physics, send_all, values

app_name = "config"
urlpatterns = [
    path("config/send-all/", send_all.switch, name="send_all"),
    path("config/compact/", compact.switch, name="compact"),
    path("config/preview/", values.preview, name="preview"),
    path("config/values/", values.save_cell, name="save_cell"),
    path("config/world/", physics.world, name="world"),
    path("rooms/room/<int:room_id>/physics/", physics.room_physics, name="room_physics"),
]
