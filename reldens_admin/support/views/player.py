from django.http import Http404, HttpRequest, HttpResponse

from reldens_admin.panel.pages import page, render_page
from reldens_admin.support.database import open_database
from reldens_admin.support.permissions import SEE
from reldens_admin.support.reading.people import find_person
from reldens_admin.support.views.lookup import environment_or_404


@page(SEE)
def show(request: HttpRequest, environment_id: int, player_id: int) -> HttpResponse:
    environment = environment_or_404(environment_id)
    with open_database(environment) as database:
        person = find_person(database, player_id)
    if person is None:
        raise Http404
    return render_page(
        request, "support/player.html", person.name, environment=environment, person=person
    )
