from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.db.models import prefetch_related_objects
from django.http import HttpRequest

from reldens_admin.panel.admin import ListAdmin
from reldens_admin.panel.wording import counted
from reldens_admin.team.forms import PERSONAL_BOXES, MemberForm, NewMemberForm, is_ticked, role_of
from reldens_admin.team.lockouts import locked_addresses

admin.site.unregister([User, Group])


@admin.register(User)
class TeamAdmin(ListAdmin, UserAdmin[Any]):
    """For administrators alone, since whoever edits people can take any role."""

    form, add_form = MemberForm, NewMemberForm
    fieldsets = [(None, {"fields": ["username", "role", *PERSONAL_BOXES, "is_active"]})]
    add_fieldsets = [
        (None, {"fields": ["username", ("password1", "password2"), "role", *PERSONAL_BOXES]})
    ]
    change_list_template = "team/list.html"
    change_form_template = add_form_template = "team/form.html"
    change_user_password_template = "registration/password_change_form.html"
    delete_confirmation_template = "team/delete.html"
    list_display = ["username", "role", "private_data", "can_log_in", "last_login"]
    list_filter = []
    search_fields = ["username"]
    actions = None

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_add_permission = has_module_permission = has_view_permission

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # Nobody changes their own role, so an administrator always remains.
        return request.user.is_superuser and obj != request.user

    has_delete_permission = has_change_permission

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj == request.user:
            return [(None, {"fields": ["username", "role"]})]
        return super().get_fieldsets(request, obj)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        form.save_role()
        # Afresh, since a user remembers their permissions.
        user: Any = User.objects.get(pk=form.instance.pk)
        if revoked := user.tokens.all().beyond(user).revoke():
            messages.warning(request, f"Revoked {counted(revoked, 'API token')} of {user}.")

    def response_add(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """Back to the list: Django's own goes on to a second step."""
        return admin.ModelAdmin.response_add(self, request, *args, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would refuse over the person's entries in its own log, which nobody may delete."""
        return [], {}, set(), []

    def prepare_rows(self, request: HttpRequest, rows: list[Any]) -> None:
        prefetch_related_objects(rows, "groups", "user_permissions")
        locks = locked_addresses([user.username for user in rows])
        for user in rows:
            user.locked_at = [str(address) for name, address in locks if name == user.username]

    def role(self, user: User) -> str | None:
        return (role := role_of(user)) and role.value.title()

    @admin.display(description="also sees")
    def private_data(self, user: User) -> str:
        names = {"sees_email": "e-mail addresses", "reads_private_chat": "private chat"}
        seen = (name for box, name in names.items() if user.is_superuser or is_ticked(user, box))
        return " and ".join(seen).capitalize()

    def can_log_in(self, user: Any) -> str:
        if not (user.is_active and user.is_staff):
            return "No"
        if user.locked_at:
            return f"Locked out at {', '.join(user.locked_at)}. A new password lifts that."
        return "Yes"
