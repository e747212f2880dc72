"""Saving from a form, and saying what came of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from reldens_admin.workspace.actions import Draft, action
from reldens_admin.workspace.errors import Refused, UserError
from reldens_admin.workspace.lint import without_dismissed

MAX_PROBLEMS = 5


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
        for problem in refusal.problems[:MAX_PROBLEMS]:
            form.add_error(None, f"{problem.message} {problem.fix}")
    except UserError as error:
        form.add_error(None, str(error))


def consequences(draft: Draft) -> list[str]:
    """The problems that an action has brought, in any room. Errors come first."""
    problems = sorted(without_dismissed(draft.check.introduced), key=lambda p: not p.is_error)
    sentences = [f"{problem.message} {problem.fix}" for problem in problems[:MAX_PROBLEMS]]
    if more := len(problems[MAX_PROBLEMS:]):
        sentences.append(f"The Problems page has {more:,} more.")
    return sentences


def warn(request: HttpRequest, draft: Draft) -> None:
    for sentence in consequences(draft):
        messages.warning(request, sentence)


def announce(request: HttpRequest, draft: Draft, text: str) -> None:
    """Say what was done, and what problems came with it."""
    messages.success(request, text)
    warn(request, draft)
