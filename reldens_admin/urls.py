from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.generic import RedirectView

from reldens_admin.team.views import health
from reldens_admin.workbench.views.home import home

_GUIDE_PATHS = {
    "rooms": "rooms_room",
    "objects": "objects_gameobject",
    "respawn": "objects_respawn",
    "config": "config_config",
    "players": "players_player",
}

panel_patterns: list[URLPattern | URLResolver] = [
    path("", home),
    path("health", health, name="health"),
    *(
        re_path(
            f"^{name}/?$",
            RedirectView.as_view(pattern_name=f"admin:{model}_changelist", query_string=True),
        )
        for name, model in _GUIDE_PATHS.items()
    ),
    path("", include("reldens_admin.panel.urls")),
    path("", include("reldens_admin.panel.history.urls")),
    path("", include("config.urls")),
    path("", include("items.urls")),
    path("", include("objects.urls")),
    path("", include("audio.urls")),
    path("", include("features.urls")),
    path("", include("players.urls")),
    path("", include("reldens_admin.sync.urls")),
    path("support/", include("reldens_admin.support.urls")),
    path("", include("reldens_admin.live.urls")),
    path("", include("reldens_admin.workbench.urls")),
    path("", include("reldens_admin.workbench.balance.urls")),
    path("", include("reldens_admin.workbench.editor.urls")),
    path("", include("reldens_admin.workbench.library.urls")),
    path("", include("reldens_admin.workbench.world.urls")),
    path("api/", include("reldens_admin.api.urls")),
    path("", admin.site.urls),
]

urlpatterns = [
    path(f"{settings.ROUTE_PATH}/".lstrip("/"), include(panel_patterns)),
    path("", RedirectView.as_view(pattern_name="admin:index")),
]


handler400 = "reldens_admin.panel.resending.bad_request"
