from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from players.logins import refresh_held
from players.models import PlayerMove
from reldens_admin.engine.login import Login, Obstacle
from reldens_admin.panel.filters import RoomFilter
from reldens_admin.panel.pages import game_for


class AccountFilter(admin.SimpleListFilter):
    title = parameter_name = "account"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("registered", "Registered"), ("guest", "Guest"), ("banned", "Banned")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        login = Login(game_for(request))
        banned, guest = Q(status__in=login.banned_statuses), Q(role_id__in=login.guest_roles)
        kinds = {"registered": ~banned & ~guest, "guest": ~banned & guest, "banned": banned}
        return queryset.filter(kinds.get(self.value() or "", Q()))


class StuckFilter(admin.SimpleListFilter):
    title = parameter_name = "stuck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Stuck, for any reason"), *((each.key, each.label) for each in Obstacle)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        refresh_held(game_for(request))
        # A ban is meant, and no move lifts it.
        stuck = [each.key for each in Obstacle if each is not Obstacle.BANNED]
        wanted = [each.key for each in Obstacle if each.key == self.value()] or stuck
        return queryset.filter(held__obstacle__in=wanted)


class SavedRoomFilter(RoomFilter):
    lookup = "states__room_id"


class MoveFilter(admin.SimpleListFilter):
    title = parameter_name = "move"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("waiting", "Waiting"), ("none", "None yet")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        narrow = queryset.filter if self.value() == "waiting" else queryset.exclude
        return narrow(pk__in=PlayerMove.objects.values("player_id"))
