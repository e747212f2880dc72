"""Turns saves and deletes of tracked rows, cascades included, into changes of the open action."""

from typing import Any

from django.db.models import signals

from reldens_admin.workspace import renames
from reldens_admin.workspace.actions import current_draft
from reldens_admin.workspace.changes import Change
from reldens_admin.workspace.models import Tracked
from reldens_admin.workspace.tables import tracked_tables


def _remember(sender: type[Tracked], instance: Any, raw: bool = False, **kwargs: Any) -> None:
    if raw:  # A backup being restored.
        return
    draft = current_draft()
    if instance.pk is None:
        # Not the database's sequence, which neither follows a pull nor rolls back.
        instance.pk = draft.next_id(sender)
        instance._stored_row = None
    else:
        instance._stored_row = sender.rows(pk=instance.pk).get(instance.pk)


def _saved(sender: type[Tracked], instance: Any, raw: bool, **kwargs: Any) -> None:
    if not raw:
        after = sender.rows(pk=instance.pk)[instance.pk]
        change = Change(sender.table, instance.pk, instance._stored_row, after)
        current_draft().record(change)
        renames.follow(change)


def _deleted(sender: type[Tracked], instance: Any, **kwargs: Any) -> None:
    current_draft().record(Change(sender.table, instance.pk, instance._stored_row, None))


def connect() -> None:
    for model in tracked_tables().values():
        signals.pre_save.connect(_remember, model)
        signals.pre_delete.connect(_remember, model)
        signals.post_save.connect(_saved, model)
        signals.post_delete.connect(_deleted, model)
