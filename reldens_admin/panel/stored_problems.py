"""Stored problems, for the rows on a page."""

from collections.abc import Sequence
from typing import Any

from django.db.models import BigIntegerField, Case, Count, F, OuterRef, QuerySet, When

from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import Problem
from reldens_admin.engine.rows import GameObject, Room
from reldens_admin.workspace import affected, reports
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Content, StoredProblem
from reldens_admin.workspace.ownership import family

#: The engine's own problems say which room and which object they are in.
_OWNER_COLUMNS = {Room.table: "room_id", GameObject.table: "object_id"}


def concerns(problem: Problem, row: Content) -> bool:
    """Whether it is a problem of this row or, for a room or an object, of anything in it."""
    if column := _OWNER_COLUMNS.get(row.table):
        return bool(getattr(problem, column) == row.pk)
    return (problem.table, problem.row_id) == (row.table, row.pk)


def untouched(row: Content) -> Change:
    """A change that changes nothing, and so only says where to look."""
    values = row.to_row()
    return Change(row.table, row.pk, values, values)


def rooms_of(rows: Sequence[Content], game: Game) -> set[int]:
    return affected.rooms_touched(list(map(untouched, rows)), game) & game.rooms.keys()


def with_owners(model: type[Content]) -> QuerySet[Any]:
    """The problems of a table's rows and of all below them, each with that row's id as `owner`."""
    problems = StoredProblem.objects.active()
    if column := _OWNER_COLUMNS.get(model.table):
        return problems.annotate(owner=F(column))
    below = (
        When(table=part.table, then=part._base_manager.filter(pk=OuterRef("row_id")).values(lookup))
        for part, lookup in family(model).items()
        if part is not model
    )
    owner = Case(*below, default=F("row_id"), output_field=BigIntegerField())
    return problems.filter(table__in=[part.table for part in family(model)]).annotate(owner=owner)


def current_problems(rows: Sequence[Content], game: Game) -> QuerySet[Any]:
    """The problems of some rows of one table."""
    reports.refresh_rooms(rooms_of(rows, game))
    reports.refresh_game()
    return with_owners(type(rows[0])).filter(owner__in=[row.pk for row in rows])


def count_problems(rows: Sequence[Content], game: Game) -> dict[tuple[int, str], int]:
    """By row id and severity."""
    if not rows:
        return {}
    counts = current_problems(rows, game).values_list("owner", "severity")
    return {(pk, severity): count for pk, severity, count in counts.annotate(Count("pk"))}
