from django.urls import path

from reldens_admin.engine.action_sprites import ACTION_SPRITES
from reldens_admin.workbench.library.views import files, objects, rooms

app_name = "library"
urlpatterns = [
    path("files/", files.index, name="files"),
    path("files/<int:file_id>/", files.detail, name="file"),
    path("files/<int:file_id>/delete/", files.delete, name="delete_file"),
    path("files/sprites.json", files.sprites, name="sprites"),
    path("files/actions.json", files.sprites, {"folder": ACTION_SPRITES}, name="action_sprites"),
    path("files/upload/", files.upload_sprites, name="upload_sprite"),
    path(
        "files/of/<slug:table>/<int:row_id>/",
        files.upload_implied,
        name="upload_implied",
    ),
    path("rooms/room/from-map/", rooms.new_room, name="new_room"),
    path("rooms/room/from-zip/", rooms.add_archive, name="add_archive"),
    path("rooms/room/<int:room_id>/replace-map/", rooms.replace_map, name="replace_map"),
    path("rooms/room/<int:room_id>/duplicate/", rooms.duplicate, name="duplicate_room"),
    path("rooms/room/<int:room_id>/download/", rooms.download, name="download_room"),
    path(
        "objects/gameobject/<int:object_id>/duplicate/", objects.duplicate, name="duplicate_object"
    ),
]
