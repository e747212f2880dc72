"""The panel beside a form: the row's problems, and the size of its room."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import Problem
from reldens_admin.panel import stored_problems
from reldens_admin.panel.saving import PageForms
from reldens_admin.workspace.actions import Draft
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.lint import without_dismissed
from reldens_admin.workspace.models import Content, Report, StoredProblem
from reldens_admin.workspace.uniqueness import duplicates

MAX_PROBLEMS = 30


@dataclass(frozen=True)
class Size:
    room: str
    #: None where the room does not open.
    before: int | None
    after: int | None
    existed: bool = True

    @property
    def growth(self) -> int:
        return self.after - self.before if self.before and self.after else 0


@dataclass(frozen=True)
class LiveProblem:
    problem: Problem
    blocks: bool
    #: The input that the repair would fill in, if it is on the page.
    repair_input: str | None


@dataclass(frozen=True)
class SidePanel:
    sizes: list[Size] = field(default_factory=list)
    stored: list[StoredProblem] = field(default_factory=list)
    live: list[LiveProblem] = field(default_factory=list)
    #: How many problems are left out.
    more: int = 0

    @property
    def is_blocked(self) -> bool:
        return any(item.blocks for item in self.live)


def for_stored_row(row: Content, game: Game, also: Iterable[Content] = ()) -> SidePanel:
    found = stored_problems.current_problems([row], game)
    for other in also:
        found = found.union(stored_problems.with_owners(type(other)).filter(owner=other.pk))
    found = found.order_by("severity", "id")
    shown = list(found[:MAX_PROBLEMS])
    reports = Report.objects.filter(room_id__in=stored_problems.rooms_of([row], game))
    sizes = reports.values_list("room_id", Report.sent_column(game.sends_all))
    return SidePanel(
        sizes=[Size(game.rooms[pk].name, sent, sent) for pk, sent in sizes],
        stored=shown,
        more=found.count() - MAX_PROBLEMS if len(shown) == MAX_PROBLEMS else 0,
    )


def _repair_input(problem: Problem, saved: PageForms) -> str | None:
    """A repair with no value, such as a new id, is more than filling in a field."""
    if problem.repair is None or problem.repair.value is None:
        return None
    return saved.input_name(problem, problem.repair.column)


def for_dry_run(draft: Draft, saved: PageForms, game: Game) -> SidePanel:
    row = saved.main.instance
    changes, own_row = draft.changes, stored_problems.untouched(row)
    if not any(c.key == own_row.key for c in changes):
        changes.append(own_row)
    check = ChangeCheck(changes, rows=saved.rows)
    taken = list(duplicates(draft.changes))
    blocking = taken or check.errors
    own = [
        problem
        for problem in check.after
        if saved.shows(problem) or stored_problems.concerns(problem, row)
    ]
    others = [] if taken else [*check.introduced, *own]
    problems = without_dismissed(list(dict.fromkeys([*blocking, *others])))
    return SidePanel(
        sizes=[
            Size(e.room.name, e.bytes_before, e.bytes_after, e.room.id in game.rooms)
            for e in check.rooms
        ],
        live=[
            LiveProblem(p, p in blocking, _repair_input(p, saved)) for p in problems[:MAX_PROBLEMS]
        ],
        more=max(len(problems) - MAX_PROBLEMS, 0),
    )
