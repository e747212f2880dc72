"""Changes in words, one sentence for each thing.

It needs only the changes and the game's tables, which may hold the changes or lack their rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from reldens_admin.sync.summary.grouping import Group, group
from reldens_admin.sync.summary.wording import Narrator
from reldens_admin.workspace.changes import Change

__all__ = ["Group", "Thing", "group", "sentences", "summarise", "tell"]

MOST_SENTENCES = 20


@dataclass(frozen=True)
class Thing:
    """What a person would call one change, such as a new room with all that is in it."""

    #: The same for as long as the thing is pending, and fit for a form's value.
    id: str
    sentence: str
    changes: list[Change]


def tell(groups: Sequence[Group]) -> list[Thing]:
    narrator = Narrator(groups)
    return [Thing(each.id, narrator.sentence(each), each.changes) for each in groups]


def summarise(changes: Sequence[Change]) -> list[Thing]:
    return tell(group(changes))


def sentences(changes: Sequence[Change], most: int = MOST_SENTENCES) -> list[str]:
    groups = group(changes)
    told = [thing.sentence for thing in tell(groups[:most])]
    return [*told, f"And {len(groups) - most:,} more"] if groups[most:] else told
