"""The base classes of every app's admin. A table that has no admin of its own gets these."""

from django.contrib.admin import AdminSite

from reldens_admin.panel.admin.content import ContentAdmin
from reldens_admin.panel.admin.lists import ListAdmin, MirrorAdmin
from reldens_admin.workspace.tables import content_tables, mirror_tables

__all__ = ["ContentAdmin", "ListAdmin", "MirrorAdmin", "register_remaining_tables"]


def register_remaining_tables(site: AdminSite) -> None:
    """A mirror gets pages only if it declares what its list shows."""
    mirrors = [model for model in mirror_tables().values() if model.list_columns]
    for models, model_admin in ((content_tables().values(), ContentAdmin), (mirrors, MirrorAdmin)):
        for model in models:
            if not site.is_registered(model):
                site.register(model, model_admin)
