from django.db.models import Count
from django.http import HttpRequest, HttpResponse

from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.workbench.views.problems import with_rooms
from reldens_admin.workspace import reports
from reldens_admin.workspace.models import Report, StoredProblem, Workspace

SHOWN = 6


@page("workspace.view_workspace")
def home(request: HttpRequest) -> HttpResponse:
    reports.refresh_all()
    game, problems = game_for(request), StoredProblem.objects.active()
    sent = Report.sent_column(game.sends_all)
    heaviest = Report.objects.exclude(bytes=None).order_by(f"-{sent}").values_list("room_id", sent)
    return render_page(
        request,
        "workbench/home.html",
        "Home",
        workspace=Workspace.load(),
        room_count=len(game.rooms),
        counts=dict(problems.values_list("severity").annotate(Count("pk"))),
        errors=with_rooms(problems.errors().order_by("room_id", "pk")[:SHOWN], game),
        heaviest=[(game.rooms.get(pk), size) for pk, size in heaviest[:SHOWN]],
    )
