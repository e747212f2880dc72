"""Saving from a form, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from reldens_admin.panel.admin import MAX_WARNINGS
from reldens_admin.workspace.actions import Draft, action
from reldens_admin.workspace.errors import Refused, UserError


@contextmanager
def saving(
    request: HttpRequest, form: forms.Form, label: str, *, guarded: bool = True
) -> Iterator[Draft]:
    """An action whose refusal becomes the form's errors, so that what was entered stays."""
    try:
        with action(label, author=request.user, guarded=guarded) as draft:
            yield draft
    except Refused as refusal:
        form.add_error(None, "Nothing was saved.")
        for problem in refusal.problems[:MAX_WARNINGS]:
            form.add_error(None, f"{problem.message} {problem.fix}")
    except UserError as error:
        form.add_error(None, str(error))


def announce(request: HttpRequest, draft: Draft, text: str) -> None:
    """Say what was done, and the worst of the problems that came with it."""
    messages.success(request, text)
    if problems := draft.verdict.introduced:
        worst = max(problems, key=lambda problem: problem.is_error)
        more = f" The Problems page has {len(problems) - 1:,} more." * (len(problems) > 1)
        level = messages.ERROR if worst.is_error else messages.WARNING
        messages.add_message(request, level, f"{worst.message} {worst.fix}{more}")
