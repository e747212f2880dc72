from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest

from reldens_admin.engine.problems import Severity
from reldens_admin.panel.pages import game_for
from reldens_admin.panel.stored_problems import with_owners
from reldens_admin.workspace import reports


class ProblemFilter(admin.SimpleListFilter):
    title = parameter_name = "problems"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(severity, f"With {severity}s") for severity in Severity]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not self.value():
            return queryset
        reports.refresh_all()
        problems = with_owners(queryset.model).filter(severity=self.value())
        return queryset.filter(pk__in=problems.values("owner"))


class RoomFilter(admin.SimpleListFilter):
    """By room, with the names from memory: a game may have hundreds."""

    title = parameter_name = "room"
    lookup = "room_id"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        rooms = sorted(game_for(request).rooms.values(), key=str)
        return [(str(room.id), room.name) for room in rooms]

    def choices(self, changelist: Any) -> Iterator[Any]:
        others, chosen = changelist.get_query_string(remove=[self.parameter_name]), self.value()
        yield {"selected": not chosen, "query_string": others, "display": "All"}
        for pk, name in self.lookup_choices:
            query_string = f"{others}&{self.parameter_name}={pk}"
            yield {"selected": pk == chosen, "query_string": query_string, "display": name}

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        try:
            return queryset.filter(**{self.lookup: self.value()}) if self.value() else queryset
        except ValueError as error:
            raise IncorrectLookupParameters(error) from error
