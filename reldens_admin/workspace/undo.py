"""Reversing an action. It is judged against the rows as they are now: pulls leave no history."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from django.db.models import QuerySet

from reldens_admin.workspace import actions, holdings
from reldens_admin.workspace.changes import Change, Row
from reldens_admin.workspace.dangling import Dangling, dangling_after, lost_values
from reldens_admin.workspace.errors import UserError
from reldens_admin.workspace.graph import all_links, row_links
from reldens_admin.workspace.models import Action, Edit
from reldens_admin.workspace.tables import tracked_tables


def _name(table: str, row_id: int) -> str:
    model = tracked_tables()[table]
    stored = model._base_manager.filter(pk=row_id).first()
    return f"{model._meta.verbose_name} {f'“{stored}”' if stored else row_id}"


def _target_name(found: Dangling) -> str:
    target = found.link.target
    if found.link.is_by_id:
        return _name(target.table, found.value)
    return f"{target._meta.verbose_name} “{found.value}”"


def _source_name(found: Dangling) -> str:
    return _name(found.link.source.table, found.row_id)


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
        for reasons in (
            self._held(),
            self._orphaned(),
            self._parents_deleted(),
            self._names_taken(),
        ):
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
        for found in self._restored_without_target():
            return (
                f"The {_source_name(found)} would refer to the {_target_name(found)}, "
                "which does not exist."
            )
        return None

    @cached_property
    def _dangling(self) -> list[Dangling]:
        found = dangling_after(self.changes, row_links(all_links()))
        return [each for each in found if each.value is not None]

    def _held(self) -> Iterator[str]:
        for holders in holdings.taken_away(self.changes):
            yield f"{holders}, and undoing this would take it away."

    def _orphaned(self) -> Iterator[str]:
        lost = cache(lambda link: set(map(link.comparable, lost_values(link, self.changes))))
        for found in self._dangling:
            if found.link.comparable(found.value) in lost(found.link):
                yield (
                    f"Undoing this would take away the {_target_name(found)}, but the "
                    f"{_source_name(found)} has come to use it since. Delete or change that first."
                )

    def _restored_without_target(self) -> Iterator[Dangling]:
        changes = {change.key: change for change in self.changes}
        for found in self._dangling:
            change = changes.get((found.link.source.table, found.row_id))
            if change and not (change.before and found.value in found.link.values(change.before)):
                yield found

    def _parents_deleted(self) -> Iterator[str]:
        """Only those that an undo can bring back. A row may have been an orphan all along."""
        later = Edit.objects.filter(action__gt=self.action.pk, after__isnull=True)
        targets = {(each.link, each.value): each for each in self._restored_without_target()}
        for (link, value), found in targets.items():
            had_it = {"row_id" if link.is_by_id else f"before__{link.target_column}": value}
            if deletion := later.filter(table=link.target.table, **had_it).last():
                yield (
                    f"The {_source_name(found)} needs the {_target_name(found)}, which is gone. "
                    f"Undo “{deletion.action}” first."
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
