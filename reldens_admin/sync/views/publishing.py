from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from reldens_admin.panel.pages import game_for, page, render_page
from reldens_admin.sync.publish import publish
from reldens_admin.sync.publish.plan import NotConnected, Plan
from reldens_admin.sync.views.listing import listing
from reldens_admin.sync.views.releases import NameForm
from reldens_admin.workspace.changes import combine

_NOTES_SHOWN = 10


@page("workspace.publish")
def confirm(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _publish(request)
    show = partial(render_page, request, "sync/publish.html", "Publish")
    try:
        plan = Plan.make()
    except NotConnected:
        return show()
    form = NameForm(use_required_attribute=False)
    return show(plan=plan, form=form, **listing(request, combine(plan.changes), game_for(request)))


def _publish(request: HttpRequest) -> HttpResponse:
    notes: list[str] = []
    fingerprint, name = (request.POST.get(field, "") for field in ("fingerprint", "name"))
    try:
        advice = publish(fingerprint, author=request.user, name=name, tell=notes.append)
    finally:
        # Earlier releases are in the game even if a later one fails.
        for note in notes[:_NOTES_SHOWN]:
            messages.success(request, note)
        if more := len(notes[_NOTES_SHOWN:]):
            messages.success(request, f"And {more:,} more notes like those.")
    messages.info(request, advice)
    return redirect("sync:releases")
