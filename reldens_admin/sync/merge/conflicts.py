"""What a merge cannot decide by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from django.utils.text import Truncator

from reldens_admin.sync.export.text import one_line
from reldens_admin.workspace.changes import fingerprint
from reldens_admin.workspace.errors import UserError

_LISTED = 50


class Side(StrEnum):
    OURS = "ours"
    THEIRS = "theirs"

    @property
    def who(self) -> str:
        return "the workspace" if self is Side.OURS else "the game"


#: The side that wins, or the id of the game's row that is the workspace's under another key.
Answer = Side | int


def answers_from_json(stored: Mapping[str, str | int]) -> dict[str, Answer]:
    return {id_: Side(a) if isinstance(a, str) else a for id_, a in stored.items()}


@dataclass(frozen=True)
class Conflict:
    summary: str
    #: The game's side of it alone.
    in_game: str
    #: What happens if that side wins.
    costs: Mapping[Side, str] = field(default_factory=dict)
    #: Each side's value in full, where they disagree on one field.
    values: Mapping[Side, str] = field(default_factory=dict)
    #: The key of a row that the game lacks, and the ids and keys of the rows that it may now be.
    name: str = ""
    candidates: Sequence[tuple[int, str]] = ()

    @cached_property
    def id(self) -> str:
        """It changes with the values, so a choice never applies to what its maker did not see."""
        # What can be done about a missing row changes once a pull has done it.
        return fingerprint((), self.summary, self.values, self.name or self.costs)[:16]

    @property
    def sides(self) -> list[tuple[Side, str | None, str | None]]:
        return [(side, self.values.get(side), self.costs.get(side)) for side in Side]

    def in_words(self, answer: Answer) -> str:
        if isinstance(answer, Side):
            return self.costs.get(answer, f"The value of {answer.who} is kept.")
        return f"It was renamed to {dict(self.candidates)[answer]}."

    def lines(self) -> list[str]:
        costs = [f"  --{side}: {cost}" for side, cost in sorted(self.costs.items())]
        if self.candidates:
            names = Truncator(", ".join(name for _, name in self.candidates)).chars(200)
            costs.append(f"  --renamed '{self.name}=KEY': It is one of these: {names}")
        return [one_line(line) for line in (self.summary, *costs)]


class Conflicts(UserError):
    def __init__(self, conflicts: Sequence[Conflict], subject: str) -> None:
        self.conflicts, self.subject = conflicts, subject
        lines = [f"  {line}" for conflict in conflicts[:_LISTED] for line in conflict.lines()]
        if more := len(conflicts[_LISTED:]):
            lines.append(f"  And {more:,} more.")
        opening = f"Nothing was done, because the game is in conflict with {subject}:"
        closing = "Add --ours to keep the workspace's side, or --theirs to keep the game's."
        super().__init__("\n".join([opening, *lines, closing]))


@dataclass
class Choices:
    by_conflict: Mapping[str, Answer] = field(default_factory=dict)
    #: The winner of every other conflict.
    otherwise: Side | None = None
    #: The keys that rows have in the game, by the keys that they have in the workspace.
    renamed: Mapping[str, str] = field(default_factory=dict)

    #: An earlier pull's answers. They count only where none of the above says anything.
    earlier: Mapping[str, Answer] = field(default_factory=dict)

    def after(self, stored: Mapping[str, str | int]) -> "Choices":
        return replace(self, earlier=answers_from_json(stored))

    def answer(self, conflict: Conflict) -> Answer | None:
        named = (pk for pk, name in conflict.candidates if self.renamed.get(conflict.name) == name)
        earlier = self.earlier.get(conflict.id)
        # A rename is a fact, so choosing a winner does not overrule it.
        general = earlier if isinstance(earlier, int) else self.otherwise or earlier
        answer = self.by_conflict.get(conflict.id, next(named, general))
        is_offered = isinstance(answer, Side) or answer in dict(conflict.candidates)
        return answer if is_offered else self.otherwise
