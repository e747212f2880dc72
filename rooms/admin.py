from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html

from reldens_admin.panel import slots
from reldens_admin.panel.admin import ContentAdmin
from reldens_admin.panel.filters import ProblemFilter, RoomFilter
from reldens_admin.panel.links import list_url
from reldens_admin.panel.pages import game_for
from reldens_admin.panel.wording import size
from reldens_admin.workspace import reports
from reldens_admin.workspace.models import Report
from rooms.models import ChangePoint, ReturnPoint, Room


def _tab_link(room: Room, tab: str, text: str) -> str:
    return format_html('<a href="{}{}/{}/">{}</a>', list_url(Room.table), room.pk, tab, text)


slots.add_tab(Room, "Settings", "admin:rooms_room_change", order=1)


@admin.register(Room)
class RoomAdmin(ContentAdmin):
    list_display = ["room", "title", "map_filename", "payload", "problems", "settings"]
    list_display_links = None
    ordering = ["name"]
    empty_hint = "Pull a game, or upload a Tiled map to make the first room."
    change_list_template = "rooms/room_list.html"
    fieldsets = [
        (None, {"fields": [("name", "title"), ("map_filename", "scene_images")]}),
        ("Rules and physics", {"fields": ["customData"]}),
        ("Hosting", {"fields": [("room_class_key", "server_url")], "classes": ["collapse"]}),
    ]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        if "o" in request.GET:  # Sorting by size needs every room's.
            reports.refresh_all()
        return super().get_changelist_instance(request)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Room]:
        sent = Report.sent_column(game_for(request).sends_all)
        reported = Report.objects.filter(room_id=OuterRef("pk")).values(sent)
        rooms: QuerySet[Room] = super().get_queryset(request)
        return rooms.alias(sent_bytes=Subquery(reported))

    def save_model(self, request: HttpRequest, room: Room, form: Any, change: bool) -> None:
        only_renamed = {"name", "map_filename"}.intersection(form.changed_data) == {"name"}
        if only_renamed and game_for(request).version.loads_map_by_room_name:
            room.take_map_under_own_name()
        super().save_model(request, room, form, change)

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        super().prepare_rows(request, rows)
        found = Report.objects.in_bulk([str(room.pk) for room in rows])
        for room in rows:
            room.report = found.get(str(room.pk))
            room.size = room.report and room.report.sent_bytes(game_for(request).sends_all)

    @admin.display(ordering="name")
    def room(self, room: Room) -> str:
        return _tab_link(room, "map", room.name)

    @admin.display(description="sends", ordering="sent_bytes")
    def payload(self, room: Any) -> str | None:
        about = "about " if room.report and not room.report.exact else ""
        return room.report and _tab_link(room, "payload", about + size(room.size))

    @admin.display(description="")
    def settings(self, room: Room) -> str:
        return _tab_link(room, "change", "Settings")


@admin.register(ChangePoint, ReturnPoint)
class PointAdmin(ContentAdmin):
    list_filter = [RoomFilter, ProblemFilter]
    empty_hint = "Open a room's map and link it to another room."
