"""A room or an object with every row that is a part of it, whatever tables those are in."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F

from objects.models import GameObject
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.tables import content_tables, parent_of, references
from rooms.models import ReturnPoint, Room

#: Each new row, by the table and the id of its original.
Copies = dict[tuple[str, int], Any]


def part_tables(whole: type[Content]) -> dict[type[Content], str]:
    """The model and those of its parts, parents first, each with its look-up of the whole."""
    lookups = {whole: "pk"}
    for table, model in content_tables().items():
        parent: Any = parent_of(table)
        if parent and parent.related_model in lookups:
            lookups[model] = f"{parent.name}__{lookups[parent.related_model]}"
    return lookups


def with_parts(whole: Content) -> list[Any]:
    """The row, read afresh, and then its parts."""
    return [
        row
        for model, lookup in part_tables(type(whole)).items()
        for row in model._base_manager.filter(**{lookup: whole.pk}).order_by("pk")
    ]


def room_rows(*rooms: Room) -> list[Any]:
    """The rooms, then their parts, then the return points in other rooms that their exits need."""
    wholes = [with_parts(room) for room in rooms]
    arrivals = ReturnPoint.objects.filter(from_room__in=rooms, room__entrances__room=F("from_room"))
    outside = list(arrivals.exclude(room__in=rooms).distinct().order_by("pk"))
    for point in outside:
        point.is_default = 0
    return [rows[0] for rows in wholes] + [row for rows in wholes for row in rows[1:]] + outside


def save_as_new(rows: Iterable[Content]) -> Copies:
    """Save rows, parents first, under new ids. References among them follow."""
    copies: Copies = {}
    for row in rows:
        original = (row._meta.db_table, row.pk)
        for field in references(type(row)):
            target: Any = field.related_model
            if copy := copies.get((target._meta.db_table, getattr(row, field.attname))):
                setattr(row, field.name, copy)
        for column in row.runtime_columns:
            setattr(row, row.columns()[column].attname, row.columns()[column].get_default())
        row.pk, row._state.adding = None, True
        row.save()
        copies[original] = row
    for (_, old_id), row in copies.items():
        if isinstance(row, GameObject):
            row.rename_animations(row.animation_owner._replace(object_id=old_id))
            row.save()
    return copies
