from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Prefetch, Q, QuerySet, prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html

from players import moves, views
from players.filters import AccountFilter, MoveFilter, SavedRoomFilter, StuckFilter
from players.models import GameUser, Player, PlayerQuerySet
from players.search import containing
from players.standing import add_standings, join_badge
from reldens_admin.engine.login import Login
from reldens_admin.panel import slots
from reldens_admin.panel.admin import MirrorAdmin
from reldens_admin.panel.links import row_url
from reldens_admin.panel.pages import game_for, render_page
from reldens_admin.panel.wording import counted
from rooms.models import Room

slots.fill("delete-notes", "players/room_deletion.html", Room)


def _sees_email(request: HttpRequest) -> bool:
    return request.user.has_perm("players.view_email")


def _matching_users(request: HttpRequest, text: str, via: str = "") -> Q:
    found = containing(GameUser, "username", text, via)
    return found | containing(GameUser, "email", text, via) if _sees_email(request) else found


class PeopleAdmin(MirrorAdmin):
    ordering = ["-id"]
    change_list_template = "players/change_list.html"

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Django would filter by any column, and so spell out an address letter by letter."""
        filters = {getattr(spec, "parameter_name", None) for spec in self.list_filter}
        return lookup in {"id__in", *filters}

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if search_term.strip():
            queryset = queryset.filter(self.matching(request, search_term))
        return queryset, False

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (row := self.get_object(request, object_id)) is None:
            raise Http404
        return self.show(request, row)

    def matching(self, request: HttpRequest, text: str) -> Q:
        raise NotImplementedError

    def show(self, request: HttpRequest, row: Any) -> HttpResponse:
        raise NotImplementedError


@admin.register(GameUser)
class GameUserAdmin(PeopleAdmin):
    list_display = ["username", "email", "role_id", "standing", "characters"]
    list_filter = [AccountFilter]
    search_fields = sortable_by = ("username",)

    def get_list_display(self, request: HttpRequest) -> Any:
        return [name for name in self.list_display if name != "email" or _sees_email(request)]

    def matching(self, request: HttpRequest, text: str) -> Q:
        return _matching_users(request, text)

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        prefetch_related_objects(rows, Prefetch("players", Player.objects.order_by("pk")))
        login = Login(game_for(request))
        for user in rows:
            user.is_banned = login.is_banned(user.account)
            user.is_guest = login.is_guest(user.account)

    @admin.display(description="account")
    def standing(self, user: Any) -> str:
        return "Banned" if user.is_banned else "Guest" if user.is_guest else "Registered"

    def characters(self, user: GameUser) -> str | None:
        return ", ".join(player.name for player in user.players.all()) or None

    def show(self, request: HttpRequest, user: Any) -> HttpResponse:
        self.prepare_rows(request, [user])
        players = list(user.players.all()) if request.user.has_perm("players.view_player") else None
        add_standings(players or [], game_for(request))
        context = {"account": user, "standing": self.standing(user), "players": players}
        return render_page(request, "players/user.html", user.username, **context)


@admin.register(Player)
class PlayerAdmin(PeopleAdmin):
    list_display = ["name", "account_name", "room", "position", "join", "moving_to"]
    list_filter = [StuckFilter, SavedRoomFilter, MoveFilter]
    search_fields = sortable_by = ("name",)
    actions = ["move", "cancel_moves"]

    def matching(self, request: HttpRequest, text: str) -> Q:
        return containing(Player, "name", text) | _matching_users(request, text, via="user")

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        add_standings(rows, game_for(request))

    def show(self, request: HttpRequest, player: Player) -> HttpResponse:
        return views.show_player(request, player)

    @admin.display(description="user")
    def account_name(self, player: Any) -> Any:
        user = player.user
        return user and format_html('<a href="{}">{}</a>', row_url("users", user.pk), user)

    def room(self, player: Any) -> Any:
        return player.standing.room

    def position(self, player: Any) -> Any:
        return (state := player.standing.state) and f"{state.x}, {state.y}"

    @admin.display(description="at login")
    def join(self, player: Any) -> str:
        return join_badge(player.standing)

    def moving_to(self, player: Any) -> Any:
        return player.next_standing and player.next_standing.scene

    def has_move_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perms(views.MOVE)

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("players.delete_playermove")

    @admin.action(description="Move to a room", permissions=["move"])
    def move(self, request: HttpRequest, players: PlayerQuerySet) -> HttpResponse:
        query = request.GET.copy()
        query.pop("p", None)
        if request.POST.get("select_across") != "1":
            query["id__in"] = ",".join(str(pk) for pk in players.values_list("pk", flat=True))
        return redirect(f"{reverse('players:move')}?{query.urlencode()}")

    @admin.action(description="Cancel their moves", permissions=["cancel"])
    def cancel_moves(self, request: HttpRequest, players: PlayerQuerySet) -> None:
        cancelled = moves.cancel(players, author=request.user)
        messages.success(request, f"Cancelled {counted(cancelled, 'move')}.")
