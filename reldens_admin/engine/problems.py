"""Problems, and the registry of the rules that find them."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from typing import TypeVar

from reldens_admin.engine.content.facts import Fact
from reldens_admin.engine.content.relations import Record
from reldens_admin.engine.js import printable
from reldens_admin.engine.rows import TableRow


class Severity(StrEnum):
    #: The engine fails, or what the maker set up cannot work.
    ERROR = "error"
    #: It runs, but probably not as meant.
    WARNING = "warning"


class Subject(Enum):
    """What a rule's function is called with."""

    OBJECT = "(obj: GameObject, scene: Scene)"
    ROOM = "(scene: Scene)"
    #: Only for a room that opens.
    PAYLOAD = "(payload: Payload)"
    JSON = "(columns: Sequence[Column])"
    GAME = "(game: Game)"
    LINK = "(link: BrokenLink, version: Version)"
    RECORD = "(record: one of the rule's `records`, *the values of its `facts`)"


class Blame(Enum):
    """Which edits are refused for bringing an error about.

    Where two forms must change together, one of them has to be allowed to go first.
    """

    ANY_EDIT = "any edit"
    OWN_ROW = "an edit of the row that it concerns"
    NO_EDIT = "no edit"


@dataclass(frozen=True)
class Repair:
    """The one obvious repair: a new value for a column of the problem's row."""

    label: str
    column: str
    #: None in the primary key asks for the next id that clashes with nothing.
    value: str | int | None


@dataclass(frozen=True)
class AddRow(Repair):
    """A repair that adds a part to the problem's row."""

    table: str
    #: As (column, value).
    row: tuple[tuple[str, str | int], ...]

    @classmethod
    def to(cls, table: str, label: str, /, **row: str | int) -> "AddRow":
        return cls(label, "", None, table, tuple(row.items()))


#: Writes the room's map again, as the engine needs it.
CONVERT_MAP = Repair("Convert the map", "map_filename", None)


@dataclass(frozen=True)
class RowProblem:
    """A problem as a rule states it: on a row, and without what the rule's registration adds."""

    row: TableRow
    column: str
    #: Names the row, and says what will happen in the game.
    message: str
    fix: str
    #: Tells apart problems of one rule in one column; usually the JSON key, dotted if nested.
    key: str = ""
    repair: Repair | None = None
    #: In place of the rule's own, where that depends on the version.
    severity: Severity | None = None
    #: The room that a game-wide rule's problem belongs to.
    room_id: int | None = None


@dataclass(frozen=True)
class Problem:
    rule: str
    severity: Severity
    room_id: int | None
    #: The object that the row is, or belongs to.
    object_id: int | None
    table: str
    row_id: int
    column: str
    key: str
    message: str
    fix: str
    repair: Repair | None = None

    @property
    def is_error(self) -> bool:
        return self.severity == Severity.ERROR

    @property
    def identity(self) -> tuple[str, str, str, int | None, str, str]:
        """Stays the same through edits that only reword the message."""
        is_joint = self.rule in RULES and RULES[self.rule].joint
        owner = self.room_id if is_joint else self.row_id
        return (self.rule, self.severity, self.table, owner, self.column, self.key)

    def refuses(self, changed: Container[tuple[str, int]]) -> bool:
        """Whether an edit of these (table, id) rows must not bring this problem about."""
        blame = RULES[self.rule].blame
        is_own = blame is Blame.OWN_ROW and (self.table, self.row_id) in changed
        return self.is_error and (blame is Blame.ANY_EDIT or is_own)


Check = Callable[..., Iterable[RowProblem]]
CheckT = TypeVar("CheckT", bound=Check)


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    subject: Subject
    check: Check
    #: The room never opens, so it has no payload.
    stops_room: bool
    #: Several rows of a room cause it together, so it is the same problem whichever one it names.
    joint: bool
    blame: Blame
    #: For Subject.RECORD: the rows that it judges, and what it may know of the rest of the game.
    records: tuple[type[Record], ...] = ()
    facts: tuple[Fact[object], ...] = ()

    @property
    def summary(self) -> str:
        return " ".join((self.check.__doc__ or "").split())

    def report(self, problem: RowProblem, room_id: int | None) -> Problem:
        return Problem(
            rule=self.id,
            severity=problem.severity or self.severity,
            room_id=room_id if problem.room_id is None else problem.room_id,
            object_id=getattr(problem.row, "object_id", None),
            table=problem.row.table,
            row_id=problem.row.id,
            column=problem.column,
            key=printable(problem.key),
            message=printable(problem.message),
            fix=printable(problem.fix),
            repair=problem.repair,
        )


RULES: dict[str, Rule] = {}
#: Further checks that report under the id of one of the rules.
EXTENSIONS: list[Rule] = []


def rule(
    rule_id: str,
    severity: Severity,
    subject: Subject,
    *,
    stops_room: bool = False,
    joint: bool = False,
    blame: Blame = Blame.ANY_EDIT,
) -> Callable[[CheckT], CheckT]:
    """Register a rule. Its docstring is its line in the reference."""

    def register(check: CheckT) -> CheckT:
        RULES[rule_id] = Rule(rule_id, severity, subject, check, stops_room, joint, blame)
        return check

    return register


def record_rule(
    rule_id: str,
    severity: Severity,
    *records: type[Record],
    facts: Iterable[Fact[object]] = (),
    joint: bool = False,
) -> Callable[[CheckT], CheckT]:
    """Register a rule about rows of these kinds, each with what it brings."""
    read = tuple(facts)

    def register(check: CheckT) -> CheckT:
        RULES[rule_id] = Rule(
            rule_id, severity, Subject.RECORD, check, False, joint, Blame.ANY_EDIT, records, read
        )
        return check

    return register


def extends(
    rule_id: str, *records: type[Record], facts: Iterable[Fact[object]] = ()
) -> Callable[[CheckT], CheckT]:
    """Let a rule of another subject find its mistake in these records too."""

    def register(check: CheckT) -> CheckT:
        EXTENSIONS.append(replace(RULES[rule_id], check=check, records=records, facts=tuple(facts)))
        return check

    return register
