from django.http import HttpRequest, HttpResponse

from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.workbench.world.graph import Graph


@page("rooms.view_room")
def world_map(request: HttpRequest) -> HttpResponse:
    return render_page(request, "world/map.html", "World map", graph=Graph(game_for(request)))
