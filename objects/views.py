from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from objects import wares
from objects.models import GameObject
from reldens_admin.panel.outcomes import announce, saving
from reldens_admin.panel.pages import page, render_page
from reldens_admin.panel.permissions import may, require_all

_Lines = wares.wares_formset(wares.TradedWareForm, extra=0, can_delete=True)


def _save(trader: GameObject, lines: Any) -> None:
    # Removals come first, since a new line may be for the same item.
    for form in lines.deleted_forms:
        if form in lines.initial_forms and (item := form.cleaned_data.get("item")):
            wares.remove_ware(trader, item)
    for form in lines:
        if form.has_changed() and form not in lines.deleted_forms:
            wares.save_ware(trader, form.cleaned_data, form.changed_data)


@page("objects.view_gameobject", "objects.view_stockitem", "items.view_item")
def trade(request: HttpRequest, object_id: int) -> HttpResponse:
    trader = get_object_or_404(GameObject, pk=object_id)
    can_change = may(request, "change", GameObject)
    data = request.POST if request.method == "POST" and can_change else None
    stored = wares.lines_of(trader)
    lines = _Lines(data, initial=None if data else stored, prefix="wares")
    outcome = forms.Form(data)
    if lines.is_valid():
        with saving(request, outcome, f"Edit the wares of {trader}") as draft:
            _save(trader, lines)
            require_all(request, draft.changes)
        if outcome.is_valid():
            announce(request, draft, "Saved." if draft.action else "Nothing had changed.")
            return redirect("objects:wares", trader.pk)
    return render_page(
        request,
        "objects/wares.html",
        f"Wares of {trader}",
        trader=trader,
        lines=lines,
        outcome=outcome,
        can_change=can_change,
        currency=next((line["currency"] for line in stored if "currency" in line), ""),
    )
