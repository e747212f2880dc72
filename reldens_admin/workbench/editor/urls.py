from django.urls import include, path, re_path

from reldens_admin.workbench.editor import edits, views

_THING = r"^(?P<kind>object|exit|arrival)-(?P<pk>[0-9]{1,18})/"

# The page's script builds these from the page's own address and the id of what is selected.
_on_the_map = [
    path("", views.room, name="room"),
    path("source/", views.source, name="source"),
    path("outline/", views.outline, name="outline"),
    re_path(r"^steps/(?P<since>[0-9]{1,18})/$", views.steps, name="steps"),
    path("undo/", edits.undo, name="undo"),
    path("tile-<int:tile>/", views.tile, name="tile"),
    path("tile-<int:tile>/<slug:name>/", views.preset, name="preset"),
    path("tile-<int:tile>/<slug:name>/add/", edits.add, name="add"),
    re_path(f"{_THING}$", views.thing, name="thing"),
    re_path(f"{_THING}move/$", edits.move, name="move"),
    re_path(f"{_THING}delete/$", edits.delete, name="delete"),
    path("object-<int:pk>/duplicate/", edits.duplicate, name="duplicate"),
]

app_name = "editor"
urlpatterns = [
    path("rooms/room/<int:room_id>/map/", include(_on_the_map)),
    path("objects/gameobject/<int:pk>/map/source/", views.object_source, name="object_source"),
]
