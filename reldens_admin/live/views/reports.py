"""The parts of pages that ask a game. Scripts fetch them, so that no page waits for a game."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.http import require_safe

from reldens_admin.live import asking, installing, learning, one_setting
from reldens_admin.live.progress import State
from reldens_admin.live.running import RunningGame
from reldens_admin.panel.pages import page
from reldens_admin.sync import environments
from reldens_admin.sync.queries import Unavailable
from reldens_admin.sync.views.downloads import attachment
from reldens_admin.sync.views.publishing import may_write_to

#: How soon a page asks again, in milliseconds.
_SOON, _USUAL, _SELDOM = 250, 3000, 15_000


def _answer(
    request: HttpRequest, template: str, game: RunningGame, **context: object
) -> HttpResponse:
    is_busy = any(progress.state is State.SENT for progress in game.news)
    again = _SOON if is_busy else _USUAL if game.processes else _SELDOM
    html = render_to_string(template, context | {"game": game}, request)
    return JsonResponse({"html": html, "again": again})


@page("workspace.view_workspace")
@require_safe
def status(request: HttpRequest) -> HttpResponse:
    environment = environments.named(request.GET.get("to"))
    try:
        with asking.open_channel(environment) as channel:
            game = RunningGame.read(channel)
            sends_all = one_setting.sends_all(channel.database)
    except Unavailable as error:
        return _answer(request, "live/status.html", RunningGame(), trouble=error)
    learning.learn(environment, game)
    return _answer(
        request,
        "live/status.html",
        game,
        environment=environment,
        heard_at=game.last_heard and timezone.now() - game.last_heard.silence,
        outdated={p.plugin for p in game.running} - {installing.version()},
        sends_all=sends_all,
        may_write=request.user.has_perm("workspace.publish") and may_write_to(request, environment),
    )


@page("rooms.view_room")
@require_safe
def measure(request: HttpRequest) -> HttpResponse:
    game = asking.read_if_up(environment := environments.named(request.GET.get("to")))
    found = game.measure(request.GET.get("room", ""))
    return _answer(request, "live/measure.html", game, environment=environment, measure=found)


@page("config.view_config")
@require_safe
def sent(request: HttpRequest) -> HttpResponse:
    """What became of the last publish of one setting."""
    game = asking.read_if_up(environments.named(request.GET.get("to")))
    own = (c for c in reversed(game.publishes) if request.GET.get("setting") in c.publish.settings)
    return _answer(request, "live/sent.html", game, progress=next(map(game.progress_of, own), None))


@page("workspace.view_workspace")
@require_safe
def plugin_zip(request: HttpRequest) -> HttpResponse:
    return attachment(installing.ZIP_NAME, installing.as_zip(), "application/zip")
