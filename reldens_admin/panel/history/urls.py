from django.urls import path

from reldens_admin.panel.history import views

app_name = "history"
urlpatterns = [
    path("history/", views.action_list, name="list"),
    path("history/<int:pk>/", views.action_detail, name="action"),
    path("history/<int:pk>/undo/", views.undo_action, name="undo"),
    path("history/<slug:table>/<int:row_id>/", views.row_history, name="row"),
]
