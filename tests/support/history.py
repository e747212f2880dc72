"""Short ways to give the demo game a history."""

from django.db.models import QuerySet

from objects.models import GameObject
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.tables import tracked_tables


def named(key):
    return GameObject.objects.get(object_class_key=key)


def titled(title):
    return GameObject.objects.get(title=title)


def everything():
    return {name: model.rows() for name, model in tracked_tables().items()}


def delete(row, author="test"):
    """Returns the action."""
    with action(f"Delete {row}", author=author, guarded=False) as draft:
        row.delete()
    return draft.action


def unrecorded(row, **values):
    """Change a row as a pull does, with no history."""
    QuerySet(type(row)).filter(pk=row.pk).update(**values)
    row.refresh_from_db()
    return row
