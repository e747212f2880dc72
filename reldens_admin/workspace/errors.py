import re
from collections.abc import Sequence
from errno import EDQUOT, ENOSPC

from django.db import OperationalError
from django.db.models import Model

from reldens_admin.engine.problems import Problem


class UserError(Exception):
    """Something that the user can put right. Pages, commands and the API show its message."""


class TryLater(UserError):
    """Nothing is wrong with what was asked, but it cannot be done just now."""


class ChangedSince(UserError):
    """A confirmation came for something that is no longer as its page showed it."""

    def __init__(self) -> None:
        super().__init__("Nothing was done: that has changed since you saw it. Look at it again.")


class NeedsPull(UserError):
    """The table has come with an upgrade, so the workspace does not know all of its rows."""

    def __init__(self, model: type[Model], verb: str = "edit") -> None:
        super().__init__(
            f"Pull the game again to {verb} {model._meta.verbose_name_plural}. An earlier version "
            "of the panel made the last pull, and did not read them in full."
        )


class Refused(UserError):
    """A write was rolled back because it would break the game."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = problems
        first, more = problems[0], len(problems) - 1
        rest = f" There are {more} more errors." if more > 1 else " There is one more error." * more
        super().__init__(f"Nothing was saved. {first.message} {first.fix}{rest}")


def temporary_cause(error: BaseException) -> str | None:
    """Why a request failed, in words, if the same request may work later."""
    if isinstance(error, TryLater):
        return str(error)
    is_database = isinstance(error, OperationalError)
    if is_database and re.search(r"is locked|lock timeout", str(error)):
        return "The workspace is busy with a long job, such as a large pull. Nothing was saved."
    if is_database or (isinstance(error, OSError) and error.errno in (ENOSPC, EDQUOT)):
        return "The panel's disk is full, or its database does not answer. Nothing was saved."
    return None
