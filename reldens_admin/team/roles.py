"""The ready-made roles. They are groups, derived from the models' permissions."""

from typing import Any

from django.apps import apps as installed
from django.contrib.auth.management import create_permissions
from django.db.models import Q, TextChoices

from reldens_admin.workspace.tables import all_tables

_CONTENT = Q(content_type__app_label__in={model._meta.app_label for model in all_tables().values()})
_TOKENS = Q(content_type__app_label="api")
#: No role has these: an administrator gives them to a person.
PERSONAL = ("view_email", "view_private_chat", "publish_protected")
_READ = _CONTENT & Q(codename__startswith="view_")
_WRITE = _CONTENT & Q(codename__regex="^(add|change|delete)_")
_PLAYERS = _CONTENT & (Q(codename="act_on_players") | Q(content_type__model="playermove"))


class Role(TextChoices):
    VIEWER = "viewer", "Viewer: sees everything but tokens, and changes nothing"
    SUPPORT = "support", "Support: also acts on players in a connected game, and edits no content"
    EDITOR = "editor", "Editor: a viewer who edits, uploads, undoes and moves players by migration"
    PUBLISHER = "publisher", "Publisher: both, and pulls, releases, publishes and makes API tokens"
    ADMINISTRATOR = (
        "administrator",
        "Administrator: also connects the game, manages the team, and sees e-mail and private chat",
    )


#: An administrator is a superuser, and needs no group.
GRANTS = {
    Role.VIEWER: _READ,
    Role.SUPPORT: _READ | _PLAYERS,
    Role.EDITOR: _READ | _WRITE,
    Role.PUBLISHER: _CONTENT | _TOKENS,
}


def update_roles(apps: Any = installed, **kwargs: Any) -> None:
    """Give each role's group exactly its permissions, those of new models included."""
    try:
        group, permission = (apps.get_model("auth", name) for name in ("Group", "Permission"))
    except LookupError:  # Migrated only in part.
        return
    for app in installed.get_app_configs():
        create_permissions(app, verbosity=0, apps=apps)
    for role, grant in GRANTS.items():
        granted = permission.objects.filter(grant).exclude(codename__in=PERSONAL)
        group.objects.get_or_create(name=role.value)[0].permissions.set(granted)
