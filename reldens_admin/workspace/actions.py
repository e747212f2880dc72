"""The gate for every write: one lock, one transaction, one check, one entry in the history."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import Max

from reldens_admin.engine.problems import Problem
from reldens_admin.workspace import holdings, loader, reports
from reldens_admin.workspace.changes import Change, Row, combine
from reldens_admin.workspace.checks import ChangeCheck
from reldens_admin.workspace.errors import NeedsPull, Refused
from reldens_admin.workspace.models import Action, Edit, Tracked, Workspace
from reldens_admin.workspace.models.workspace import new_stamp
from reldens_admin.workspace.record_checks import stamps_touched
from reldens_admin.workspace.signals import committing, tables_changed
from reldens_admin.workspace.tables import batched, insert_many, tracked_tables, unpulled_tables
from reldens_admin.workspace.uniqueness import duplicates

_open: ContextVar["Draft"] = ContextVar("draft")


@dataclass
class Draft:
    """An action in progress."""

    workspace: Workspace
    label: str
    #: False lets new errors through, for going back to an earlier state.
    guarded: bool
    #: The history's entry, once the action has ended and has changed something.
    action: Action | None = None
    #: The action that this one reverses.
    undoes: Action | None = None
    #: The identities of new errors that are let through, such as those that a copy inherits.
    excused: set[Hashable] = field(default_factory=set)
    _log: list[Change] = field(default_factory=list)
    _check: ChangeCheck | None = None
    _passed: bool = False

    @property
    def changes(self) -> list[Change]:
        return combine(self._log)

    @property
    def check(self) -> ChangeCheck:
        self._check = self._check or ChangeCheck(self.changes)
        return self._check

    def record(self, *changes: Change) -> None:
        real = [change for change in changes if change.before != change.after]
        for table in {change.table for change in real} & unpulled_tables(self.workspace):
            raise NeedsPull(tracked_tables()[table])
        for change in real:
            self._log.append(change)
            self._check, self._passed = None, False
            self.workspace.reserve_id(change.table, change.row_id)
        outline = {change.table for change in real if loader.in_outline(change)}
        if stale := outline | stamps_touched(real):
            self.workspace.stamps |= dict.fromkeys(stale, new_stamp())
            self.workspace.save(update_fields=["stamps"])

    def next_id(self, model: type[Tracked]) -> int:
        highest = model._base_manager.aggregate(pk=Max("pk"))["pk"] or 0
        return int(max(highest, self.workspace.last_ids.get(model.table, 0)) + 1)

    def objections(self) -> list[Problem]:
        if taken := list(duplicates(self.changes)):
            return taken  # Nothing can follow a key that is taken, so other errors would mislead.
        errors = [*holdings.objections(self.changes), *self.check.errors] if self.guarded else []
        return [problem for problem in errors if problem.identity not in self.excused]

    def refuse_if_broken(self) -> None:
        """Raise Refused if the action, as it stands, cannot be kept."""
        if self._log and not self._passed and (problems := self.objections()):
            raise Refused(problems)
        self._passed = True

    def _commit(self, author: object) -> None:
        self.refuse_if_broken()
        if changes := self.changes:
            committing.send(Workspace, changes=changes, author=author)
            self.action = Action.objects.create(
                label=self.label, author=str(author), undoes=self.undoes
            )
            for some in batched(changes, 1000):
                Edit.objects.bulk_create(Edit(action=self.action, **vars(c)) for c in some)
            others = {change.table for change in changes}.difference(loader.OUTLINE)
            self.workspace.stamps |= dict.fromkeys(others, new_stamp())
            self.workspace.save(update_fields=["last_ids", "stamps"])
            reports.update(changes, self.workspace)
            tables_changed.send(Workspace, tables={change.table for change in changes})


def current_draft() -> Draft:
    try:
        return _open.get()
    except LookupError:
        raise RuntimeError("The game's rows change only inside `with action(...)`.") from None


@contextmanager
def _draft(label: str, guarded: bool) -> Iterator[Draft]:
    with Workspace.locked() as workspace:
        draft = Draft(workspace, label, guarded)
        token = _open.set(draft)
        try:
            yield draft
        finally:
            _open.reset(token)


@contextmanager
def action(label: str, *, author: object, guarded: bool = True) -> Iterator[Draft]:
    """Record the saves and deletes in the block as one action. An inner block joins the outer.

    Raises Refused, keeping nothing, if they introduce an error or a duplicate key.
    """
    if outer := _open.get(None):
        yield outer
        return
    with _draft(label, guarded) as draft:
        yield draft
        draft._commit(author)


@contextmanager
def dry_run() -> Iterator[Draft]:
    """Like an action, but always rolled back: it shows exactly what saving would do."""
    with _draft("Dry run", guarded=True) as draft:
        yield draft
        transaction.set_rollback(True)


def apply(changes: Iterable[Change]) -> None:
    """Bring each row to exactly its `after`, inside an open action. Nothing cascades."""
    draft = current_draft()
    wanted: dict[str, dict[int, Row | None]] = defaultdict(dict)
    for change in changes:
        wanted[change.table][change.row_id] = change.after
    for table, rows in wanted.items():
        model, ids = tracked_tables()[table], list(rows)
        columns = list(model.columns())
        stored: dict[int, Row] = {}
        for batch in batched(ids):
            stored |= model.rows(pk__in=batch)
            replaced = model._base_manager.filter(pk__in=batch)
            replaced._raw_delete(replaced.db)
        insert_many(model, columns, ([row[c] for c in columns] for row in rows.values() if row))
        draft.record(*(Change(table, pk, stored.get(pk), row) for pk, row in rows.items()))
