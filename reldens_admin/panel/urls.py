from django.urls import path, re_path

from reldens_admin.panel import files, uploads
from reldens_admin.panel.params.views import redraw

app_name = "panel"
urlpatterns = [
    path("params/<table>/<column>/", redraw, name="params"),
    path("uploads/<slug:kind>/", uploads.hold, name="hold"),
    re_path(r"^blobs/(?P<digest>[0-9a-f]{64})\.(?P<suffix>\w+)$", files.serve, name="file"),
]
