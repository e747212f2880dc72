from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from config.models import PUBLIC_SCOPE
from reldens_admin.api.models import Access, Token, TokenQuerySet
from reldens_admin.panel.admin import ListAdmin
from reldens_admin.panel.pages import render_page
from reldens_admin.panel.wording import counted


@admin.register(Token)
class TokenAdmin(ListAdmin):
    list_display = ["name", "scope", "created_by", "owner", "created_at", "status"]
    list_display_links = None
    list_filter = ["scope"]
    search_fields = ["name", "created_by"]
    list_select_related = ["owner"]
    actions = ["revoke", "take_over"]
    fields = ["name", "scope"]
    empty_hint = "Add one to let a plugin, a deploy script or CI read the config over HTTP."
    change_list_template = "api/token_list.html"

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """A token never changes, or a narrow one could be widened."""
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    def formfield_for_choice_field(
        self, db_field: Any, request: Any, **kwargs: Any
    ) -> forms.TypedChoiceField | None:
        choices = [(access.value, access.label) for access in Access.open_to(request.user)]
        return super().formfield_for_choice_field(db_field, request, choices=choices, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"show_save_and_continue": False, "show_save_and_add_another": False}
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.secret = obj.issue(request.user)

    def response_add(
        self, request: HttpRequest, obj: Any, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        # Not a redirect with a message, which would put the secret in a cookie or the session.
        example = request.build_absolute_uri(reverse("api:scope", args=[PUBLIC_SCOPE]))
        return render_page(request, "api/token_made.html", obj.name, token=obj, example=example)

    @admin.display(ordering="revoked_at")
    def status(self, token: Token) -> str:
        if token.revoked_at:
            return f"Revoked on {token.revoked_at:%Y-%m-%d}"
        return format_html('<span class="badge success">{}</span>', "Active")

    @admin.action(description="Revoke", permissions=["revoke"])
    def revoke(self, request: HttpRequest, queryset: TokenQuerySet) -> None:
        messages.success(request, f"Revoked {counted(queryset.revoke(), 'token')}.")

    @admin.action(
        description="Take over, so that they stay when their owner leaves", permissions=["add"]
    )
    def take_over(self, request: HttpRequest, queryset: TokenQuerySet) -> None:
        user: Any = request.user
        allowed = queryset.active().exclude(pk__in=Token.objects.all().beyond(user))
        messages.success(request, f"You now own {counted(allowed.update(owner=user), 'token')}.")
