from collections.abc import Sequence

from reldens_admin.engine.problems import Problem


class UserError(Exception):
    """Something that the user can put right. Pages, commands and the API show its message."""


class Refused(UserError):
    """A write was rolled back because it would break the game."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = problems
        first, more = problems[0], len(problems) - 1
        rest = f" There are {more} more errors." if more > 1 else " There is one more error." * more
        super().__init__(f"Nothing was saved. {first.message} {first.fix}{rest}")
