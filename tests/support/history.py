"""Short ways to give the demo game a history."""

from django.db.models import QuerySet

from objects.models import GameObject
from reldens_admin.workspace.actions import action
from reldens_admin.workspace.dangling import dangling_now
from reldens_admin.workspace.graph import all_links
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


def broken_links():
    """The foreign keys that the game's database would refuse."""
    return [each for link in all_links() if link.is_foreign_key for each in dangling_now(link)]
