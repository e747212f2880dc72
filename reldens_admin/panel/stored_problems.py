"""Stored problems, for the rows on a page."""

from collections.abc import Sequence

from django.db.models import Count

from reldens_admin.engine.game import Game
from reldens_admin.engine.problems import Problem
from reldens_admin.engine.rows import GameObject, Room
from reldens_admin.workspace import affected, reports
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Content, StoredProblem
from reldens_admin.workspace.models.reports import StoredProblemQuerySet

#: A room and an object answer for their parts' problems too.
_OWNER_COLUMNS = {Room.table: "room_id", GameObject.table: "object_id"}


def _owner_column(row: Content) -> str:
    return _OWNER_COLUMNS.get(row._meta.db_table, "row_id")


def concerns(problem: Problem, row: Content) -> bool:
    column = _owner_column(row)
    in_table = column != "row_id" or problem.table == row._meta.db_table
    return in_table and getattr(problem, column) == row.pk


def untouched(row: Content) -> Change:
    """A change that changes nothing, and so only says where to look."""
    values = row.to_row()
    return Change(row._meta.db_table, row.pk, values, values)


def rooms_of(rows: Sequence[Content], game: Game) -> set[int]:
    return affected.rooms_touched(list(map(untouched, rows)), game) & game.rooms.keys()


def of_owners(model: type[Content]) -> tuple[StoredProblemQuerySet, str]:
    """The findings that can belong to this model's rows, and the column that holds their ids."""
    table = model._meta.db_table
    column = _OWNER_COLUMNS.get(table, "row_id")
    problems = StoredProblem.objects.active()
    return problems.filter(table=table) if column == "row_id" else problems, column


def current_problems(rows: Sequence[Content], game: Game) -> StoredProblemQuerySet:
    """The problems of some rows of one table."""
    reports.refresh_rooms(rooms_of(rows, game))
    reports.refresh_game()
    problems, column = of_owners(type(rows[0]))
    return problems.filter(**{f"{column}__in": [row.pk for row in rows]})


def count_problems(rows: Sequence[Content], game: Game) -> dict[tuple[int, str], int]:
    """By row id and severity."""
    if not rows:
        return {}
    counts = current_problems(rows, game).values_list(_owner_column(rows[0]), "severity")
    return {(pk, severity): count for pk, severity, count in counts.annotate(Count("pk"))}
