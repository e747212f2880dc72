"""What a person sees before deleting rooms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from reldens_admin.engine.config import INITIAL_STATE
from reldens_admin.engine.game import Game
from reldens_admin.engine.travel import destinations
from reldens_admin.panel.pages import game_for
from reldens_admin.workspace.models import Content
from rooms.models import Room

MAX_NAMES = 8


@dataclass(frozen=True)
class Use:
    """The rows of one kind that are deleted with the rooms."""

    label: str
    model: type[Content]
    count: int
    examples: str


def _referring(relation: str, rooms: list[Room]) -> QuerySet[Any]:
    """Through the reverse relation, since objects and players belong to higher layers."""
    field = getattr(Room, relation).field
    rows: QuerySet[Any] = field.model._base_manager.filter(**{f"{field.name}__in": rooms})
    return rows


def _uses(rooms: list[Room]) -> Iterator[Use]:
    def elsewhere(relation: str) -> QuerySet[Any]:
        return _referring(relation, rooms).exclude(room__in=rooms)

    for label, rows, name, lead in (
        ("Objects, with their parts", _referring("game_objects", rooms), "object_class_key", ""),
        ("Exits", _referring("change_points", rooms), "next_room__name", "to"),
        ("Return points", _referring("return_points", rooms), "room__name", "in"),
        ("Exits that lead here", elsewhere("entrances"), "room__name", "from"),
        ("Return points for coming from here", elsewhere("departures"), "room__name", "in"),
        ("Waiting moves to here", _referring("player_moves", rooms), "player__name", "of"),
    ):
        if count := rows.count():
            named = rows.exclude(**{name: None}).order_by(name).values_list(name, flat=True)
            names = list(named.distinct()[: MAX_NAMES + 1])
            listed = ", ".join(names[:MAX_NAMES]) + " and more" * (len(names) > MAX_NAMES)
            yield Use(label, rows.model, count, listed and f"{lead} {listed}".lstrip())


def _obstacles(rooms: list[Room], game: Game) -> Iterator[str]:
    ids, names = {room.pk for room in rooms}, {room.name for room in rooms}
    if (start := game.starting_room) and start.id in ids:
        yield (
            f"{start} is the starting room, where new players appear. "
            f"First name another room in the setting {INITIAL_STATE}/room_id."
        )
    for teleport in game.teleports:
        targets = {name for _, name in destinations(teleport)}
        if teleport.room_id not in ids and (doomed := targets & names):
            yield f"The teleport {teleport} leads to {min(doomed)}. First change its destinations."


class RoomDeletionMixin(admin.ModelAdmin[Any]):
    """Counts what goes with the rooms, where Django would load and list every row."""

    delete_confirmation_template = "rooms/delete.html"
    delete_selected_confirmation_template = "rooms/delete.html"

    def get_deleted_objects(self, objs: Iterable[Room], request: HttpRequest) -> Any:
        rooms = list(objs)
        uses = list(_uses(rooms))
        forbidden = {
            use.model._meta.verbose_name_plural
            for use in uses
            if self.admin_site.is_registered(use.model)
            and not self.admin_site.get_model_admin(use.model).has_delete_permission(request)
        }
        game = game_for(request)
        summary = {
            "rooms": rooms,
            "uses": uses,
            "players": _referring("saved_states", rooms).count(),
            "start": game.starting_room,
        }
        return summary, {}, forbidden, list(_obstacles(rooms, game))
