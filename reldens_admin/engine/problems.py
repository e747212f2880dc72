"""Problems, and the registry of the rules that find them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import TypeVar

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
    GAME = "(game: Game)"
    LINK = "(link: BrokenLink)"


@dataclass(frozen=True)
class Repair:
    """The one obvious repair: a new value for a column of the problem's row."""

    label: str
    column: str
    #: None in the primary key asks for the next id that clashes with nothing.
    value: str | int | None


@dataclass(frozen=True)
class Fault:
    """What a rule yields."""

    row: TableRow
    column: str
    #: Names the row, and says what will happen in the game.
    message: str
    fix: str
    #: Tells apart faults of one rule in one column; usually the JSON key.
    key: str = ""
    repair: Repair | None = None
    #: In place of the rule's own, where that depends on the version.
    severity: Severity | None = None
    #: The room that a game-wide rule's fault belongs to.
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
    def identity(self) -> tuple[str, str, str, int, str, str]:
        """Stays the same through edits that only reword the message."""
        return (self.rule, self.severity, self.table, self.row_id, self.column, self.key)


Check = Callable[..., Iterable[Fault]]
CheckT = TypeVar("CheckT", bound=Check)


@dataclass(frozen=True)
class Rule:
    id: str
    severity: Severity
    subject: Subject
    check: Check
    #: The room never opens, so it has no payload.
    stops_room: bool

    @property
    def summary(self) -> str:
        return " ".join((self.check.__doc__ or "").split())

    def report(self, fault: Fault, room_id: int | None) -> Problem:
        return Problem(
            rule=self.id,
            severity=fault.severity or self.severity,
            room_id=room_id if fault.room_id is None else fault.room_id,
            object_id=getattr(fault.row, "object_id", None),
            table=fault.row.table,
            row_id=fault.row.id,
            column=fault.column,
            key=printable(fault.key),
            message=printable(fault.message),
            fix=printable(fault.fix),
            repair=fault.repair,
        )


RULES: dict[str, Rule] = {}


def rule(
    rule_id: str, severity: Severity, subject: Subject, *, stops_room: bool = False
) -> Callable[[CheckT], CheckT]:
    """Register a rule. Its docstring is its line in the reference."""

    def register(check: CheckT) -> CheckT:
        RULES[rule_id] = Rule(rule_id, severity, subject, check, stops_room)
        return check

    return register
