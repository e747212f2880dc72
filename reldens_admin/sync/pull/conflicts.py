"""What a merge cannot decide by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from reldens_admin.sync.export.text import one_line
from reldens_admin.workspace.changes import Change, fingerprint
from reldens_admin.workspace.errors import UserError

_LISTED = 50


class Side(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"

    @property
    def other(self) -> "Side":
        return Side.THEIRS if self is Side.OURS else Side.OURS

    @property
    def who(self) -> str:
        return "the workspace" if self is Side.OURS else "the game"


@dataclass(frozen=True)
class Conflict:
    summary: str
    #: What each side has done.
    ours: Sequence[Change]
    theirs: Sequence[Change]
    #: What else is lost if that side wins.
    costs: Mapping[Side, str] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        """It changes with the values, so a choice never applies to what its maker did not see."""
        return fingerprint(self.ours, fingerprint(self.theirs))[:16]


class Conflicts(UserError):
    def __init__(self, conflicts: Sequence[Conflict]) -> None:
        self.conflicts = conflicts
        lines = []
        for conflict in conflicts[:_LISTED]:
            lines.append(f"  {one_line(conflict.summary)}")
            lines += [
                f"    --{side}: {one_line(cost)}" for side, cost in sorted(conflict.costs.items())
            ]
        if more := len(conflicts[_LISTED:]):
            lines.append(f"  And {more:,} more.")
        opening = "Nothing was pulled, because the game and the workspace conflict:"
        closing = "Pull with --ours to keep the workspace's side, or --theirs to take the game's."
        super().__init__("\n".join([opening, *lines, closing]))


class WouldDiscard(UserError):
    """The pull would replace the game, or most of it."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(f"{reason} If that is meant, make a backup, then pull with --discard.")


@dataclass
class Choices:
    by_conflict: Mapping[str, Side] = field(default_factory=dict)
    #: The winner of every other conflict.
    otherwise: Side | None = None
