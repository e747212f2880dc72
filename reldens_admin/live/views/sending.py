from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from reldens_admin.live import asking, cleaning, one_setting
from reldens_admin.live.models import RestartNotice
from reldens_admin.panel.pages import page, redirect_back, render_page
from reldens_admin.sync.views.publishing import shipment_context, writable
from reldens_admin.workspace.changes import Row
from reldens_admin.workspace.errors import ChangedSince


def _row(request: HttpRequest) -> Row:
    if (state := request.GET.get("send_all")) in ("on", "off"):
        return one_setting.send_all_row(state == "on")
    return one_setting.workspace_row(request.GET.get("setting", ""))


@page("workspace.publish")
def send(request: HttpRequest) -> HttpResponse:
    """A button sends at once, unless there is something to confirm or to choose."""
    environment = writable(request)
    shipment = one_setting.shipment_of(_row(request), environment)
    seen = request.POST.get("fingerprint")
    if request.method != "POST":
        context = shipment_context(request, shipment) | {"environment": environment}
        return render_page(request, "live/send.html", "Send one setting", **context)
    if seen is None and (environment.is_protected or shipment.courier.remade_rooms):
        return redirect(request.get_full_path())
    if seen not in (None, shipment.fingerprint):
        raise ChangedSince
    shipment.courier.choose(request.POST.get("when"))
    for note in one_setting.send(shipment, typed=request.POST.get("typed", "")):
        messages.success(request, note)
    return redirect_back(request) if seen is None else redirect("sync:environments")


@page("workspace.publish")
@require_POST
def hurry(request: HttpRequest, command_id: int) -> HttpResponse:
    asking.hurry(writable(request), command_id)
    return redirect_back(request)


@page("workspace.publish")
@require_POST
def try_again(request: HttpRequest, command_id: int) -> HttpResponse:
    asking.try_again(writable(request), command_id)
    return redirect_back(request)


@page("workspace.publish")
@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """A plugin that has been removed looks like a game that is down, until someone says so."""
    with asking.open_channel(writable(request)) as channel:
        cleaning.forget(channel, [p.name for p in channel.processes() if not p.is_running])
        channel.database.commit()
    return redirect_back(request)


@page("workspace.publish")
@require_POST
def dismiss(request: HttpRequest, notice_id: int) -> HttpResponse:
    """It takes the older notices along, and leaves any that has come since the page was shown."""
    if notice := RestartNotice.objects.filter(pk=notice_id).first():
        notice.environment.restart_notices.filter(pk__lte=notice_id).delete()
    return redirect_back(request)
