from django.urls import path

from reldens_admin.workbench.views import payload, problems

app_name = "workbench"
urlpatterns = [
    path("problems/", problems.problems, name="problems"),
    path("problems/repair/", problems.repair, name="repair"),
    path("problems/dismiss/", problems.dismiss, name="dismiss"),
    path("rooms/room/<int:room_id>/payload/", payload.insight, name="payload"),
    path("rooms/room/<int:room_id>/payload/download/", payload.download, name="scene_data"),
    path("rooms/room/<int:room_id>/payload/advice/", payload.take_advice, name="advice"),
]
