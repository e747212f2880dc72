"""Deleting rows through the workspace's gate, and only as they were when somebody decided to."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.http import HttpRequest

from reldens_admin.panel.outcomes import warn
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Action, Edit


class ConfirmationForm(forms.Form):
    """Remembers how far the history went when the confirmation was shown."""

    seen_action = forms.IntegerField(
        initial=Action.last_id, widget=forms.HiddenInput, min_value=0, max_value=2**62
    )


@contextmanager
def deleting(request: HttpRequest, label: str) -> Iterator[None]:
    """An action that is dropped if its rows, cascades included, have changed unseen."""
    form = ConfirmationForm(request.POST)
    with action(label, author=request.user) as draft:
        yield
        if form.is_valid():
            doomed = {(change.table, change.row_id) for change in draft.changes}
            unseen = Edit.objects.filter(action__gt=form.cleaned_data["seen_action"])
            for table, row_id, author in unseen.values_list("table", "row_id", "action__author"):
                if (table, row_id) in doomed:
                    raise UserError(
                        f"Nothing was deleted: {author} changed {table} {row_id} while you were "
                        "deciding. Look at it again first."
                    )
    warn(request, draft)
