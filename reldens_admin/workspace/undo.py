"""Reversing an action. It is judged against the rows as they are now: pulls leave no history."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from reldens_admin.workspace import actions
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.models import Action, Edit
from reldens_admin.workspace.tables import references, tracked_tables


def _name(table: str, row_id: int) -> str:
    model = tracked_tables()[table]
    stored = model._base_manager.filter(pk=row_id).first()
    return f"{model._meta.verbose_name} {f'“{stored}”' if stored else row_id}"


def _tracked_references() -> Iterator[tuple[str, Any, str]]:
    """Each table, a reference in it, and the table that it points at."""
    for table, model in tracked_tables().items():
        for field in references(model):
            if (target := field.target_field.model._meta.db_table) in tracked_tables():
                yield table, field, target


class Reversal:
    """What undoing an action would do now. Making one changes nothing."""

    def __init__(self, action: Action) -> None:
        self.action = action
        #: From the rows as they are to the rows as they were.
        self.changes: list[Change] = []
        #: What has happened since to the values that the action wrote.
        self.later_work: list[Change] = []
        done = [edit.change for edit in action.edits.reverse()]
        current = {
            table: tracked_tables()[table].rows(pk__in=self._ids(table=table))
            for table in {change.table for change in done}
        }
        for change in done:
            self._reverse(change, current[change.table].get(change.row_id))
        self._outcome = {(change.table, change.row_id): change.after for change in self.changes}

    def _ids(self, **lookups: Any) -> QuerySet[Edit, Any]:
        return self.action.edits.filter(**lookups).values("row_id")

    def _reverse(self, done: Change, now: Row | None) -> None:
        wanted, expected = done.before, done.after
        if done.before and done.after:
            if now is None:
                # It stays deleted: alone, it would come back without its parts.
                self.later_work.append(Change(done.table, done.row_id, expected, None))
                return
            touched = [column for column in done.columns if now[column] != done.before[column]]
            wanted = now | {column: done.before[column] for column in touched}
            expected = now | {column: done.after[column] for column in touched}
        if now != wanted:
            self.changes.append(Change(done.table, done.row_id, now, wanted))
            if now != expected:
                self.later_work.append(Change(done.table, done.row_id, expected, now))

    @cached_property
    def obstacle(self) -> str | None:
        """Why the action cannot be undone, even over later work."""
        if not self.changes:
            return "There is nothing to undo: its rows are as they were, or have been deleted."
        for reasons in (self._orphaned(), self._parents_deleted(), self._names_taken()):
            if reason := next(reasons, None):
                return reason
        return None

    @cached_property
    def warning(self) -> str | None:
        """Why the person must agree before the action is undone."""
        if self.later_work:
            first, more = self.later_work[0], len(self.later_work) - 1
            rest = f" (and {more:,} more)" if more else ""
            return (
                f"Undoing this would overwrite later work: the {_name(first.table, first.row_id)}"
                f"{rest} has changed since."
            )
        for (target, target_id), change in self._missing_parents.items():
            return (
                f"The {_name(change.table, change.row_id)} would refer to the "
                f"{_name(target, target_id)}, which does not exist."
            )
        return None

    def _orphaned(self) -> Iterator[str]:
        for table, field, target in _tracked_references():
            added = {f"{field.attname}__in": self._ids(table=target, before__isnull=True)}
            for pk, row in tracked_tables()[table].rows(**added).items():
                parent_id, kept = row[field.column], self._outcome.get((table, pk), row)
                removed = (target, parent_id) in self._outcome
                if removed and kept and kept[field.column] == parent_id:
                    yield (
                        f"Undoing this would delete the {_name(target, parent_id)}, but the "
                        f"{_name(table, pk)} has come to use it since. Delete or change that first."
                    )

    @cached_property
    def _missing_parents(self) -> dict[tuple[str, int], Change]:
        missing: dict[tuple[str, int], Change] = {}
        for table, field, target in _tracked_references():
            needed = {
                (target, change.after[field.column]): change
                for change in self.changes
                if change.table == table and change.after and field.column in change.columns
                if change.after[field.column] is not None
            }
            if needed:
                stored = set(tracked_tables()[target]._base_manager.values_list("pk", flat=True))
                missing |= {
                    key: change
                    for key, change in needed.items()
                    if not self._outcome.get(key, key[1] in stored)
                }
        return missing

    def _parents_deleted(self) -> Iterator[str]:
        """Only those that an undo can bring back. A row may have been an orphan all along."""
        later = Edit.objects.filter(action__gt=self.action.pk, after__isnull=True)
        for (target, target_id), change in self._missing_parents.items():
            if deletion := later.filter(table=target, row_id=target_id).last():
                yield (
                    f"The {_name(change.table, change.row_id)} needs the "
                    f"{_name(target, target_id)}, which is gone. Undo “{deletion.action}” first."
                )

    def _names_taken(self) -> Iterator[str]:
        for change in self.changes:
            model = tracked_tables()[change.table]
            if change.after and set(model.matched_by) & set(change.columns):
                for pk in model.rows(**{name: change.after[name] for name in model.matched_by}):
                    if (change.table, pk) not in self._outcome:
                        yield f"There is another {_name(change.table, pk)} now. Delete it first."


def undo(action: Action, *, author: object, overwrite: bool = False) -> Action | None:
    """Reverse an action, as a new one. It may bring errors back, but no duplicate keys.

    Raises UserError if rows would be left dangling or, unless `overwrite`, later work be lost.
    """
    with actions.action(f"Undo: {action.label}", author=author, guarded=False) as draft:
        reversal = Reversal(action)
        if reason := reversal.obstacle or (not overwrite and reversal.warning):
            raise UserError(reason)
        draft.undoes = action
        actions.apply(reversal.changes)
    return draft.action
