from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from reldens_admin.live import playing
from reldens_admin.live.models import Character
from reldens_admin.panel.pages import page
from reldens_admin.sync.queries import connected
from reldens_admin.sync.views.publishing import may_write_to
from reldens_admin.workspace.errors import UserError


class PlaceForm(forms.Form):
    room = forms.CharField(max_length=255, strip=False)
    x = forms.IntegerField(min_value=0, max_value=2**31)
    y = forms.IntegerField(min_value=0, max_value=2**31)


def _answer(request: HttpRequest, **context: object) -> HttpResponse:
    return JsonResponse({"html": render_to_string("live/played.html", context, request)})


@page("players.view_player", "players.add_playermove")
@require_POST
def play_here(request: HttpRequest) -> HttpResponse:
    """Moves the member's character. If it is not known, or not online, it asks which is theirs."""
    if not (form := PlaceForm(request.POST)).is_valid():
        raise UserError("Choose a tile on the map.")
    allowed = [environment for environment in connected() if may_write_to(request, environment)]
    if key := request.POST.get("character"):
        for environment, player in (c for c in playing.candidates(allowed) if c.key == key):
            values = {"environment": environment, "player_id": player.player_id}
            Character.objects.update_or_create(values | {"name": player.name}, user=request.user)
            break
        else:
            raise UserError("That character has just left the game.")
    own, note = Character.objects.filter(user__in=[request.user.pk]), ""
    if "another" in request.POST:
        own.delete()
    if character := own.filter(environment__in=allowed).first():
        try:
            playing.move(character, **form.cleaned_data)
        except playing.NotOnline as error:
            note = str(error)
        else:
            return _answer(request, moved=character)
    return _answer(request, note=note, candidates=playing.candidates(allowed))
