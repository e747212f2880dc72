"""What a merge cannot decide by itself."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from reldens_admin.sync.export.text import one_line
from reldens_admin.workspace.changes import Change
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
class Clash:
    summary: str
    #: What each side has done.
    ours: Sequence[Change]
    theirs: Sequence[Change]
    #: What else is lost if that side wins.
    costs: Mapping[Side, str] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        """It changes with the values, so a choice never applies to what its maker did not see."""
        values = [vars(change) for change in (*self.ours, *self.theirs)]
        return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


class Clashes(UserError):
    def __init__(self, clashes: Sequence[Clash]) -> None:
        self.clashes = clashes
        lines = []
        for clash in clashes[:_LISTED]:
            lines.append(f"  {one_line(clash.summary)}")
            lines += [
                f"    --{side}: {one_line(cost)}" for side, cost in sorted(clash.costs.items())
            ]
        if more := len(clashes[_LISTED:]):
            lines.append(f"  And {more:,} more.")
        opening = "Nothing was pulled, because the game and the workspace clash:"
        closing = "Pull with --ours to keep the workspace's side, or --theirs to take the game's."
        super().__init__("\n".join([opening, *lines, closing]))


class WouldDiscard(UserError):
    """The pull is of another game than the one that has been edited."""

    def __init__(self, reason: str) -> None:
        self.reason = reason
        super().__init__(f"{reason} Export them first if you want them, then pull with --discard.")


@dataclass
class Choices:
    by_clash: Mapping[str, Side] = field(default_factory=dict)
    #: The winner of every other clash.
    otherwise: Side | None = None
