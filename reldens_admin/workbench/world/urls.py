from django.urls import path

from reldens_admin.workbench.world.views import world_map

app_name = "world"
urlpatterns = [path("world/", world_map, name="map")]
