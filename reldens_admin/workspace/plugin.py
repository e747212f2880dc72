"""Keeping the workspace's record of the game plugin in step with what the game reports."""

from reldens_admin.engine.plugin import Classes, Plugin
from reldens_admin.workspace import reports
from reldens_admin.workspace.models import Workspace


def known_plugin(former: Plugin, reported: Plugin | None) -> Plugin:
    """`reported` is None for a copy of the game that does not show the plugin."""
    if reported is None:
        return former
    # A game that has restarted reports no client script until somebody joins.
    return max(reported, former) if reported else reported


def note_plugin(reported: Plugin) -> None:
    """Call it with whatever the pulled game reports. It writes only if that is news."""
    former = Workspace.load().plugin
    if known_plugin(former, reported) is former:
        return
    with Workspace.locked() as workspace:
        workspace.plugin_seen = known_plugin(workspace.plugin, reported)
        workspace.save(update_fields=["plugin_seen"])
        reports.forget_all()


def note_classes(reported: Classes) -> None:
    """Likewise for the classes of the pulled game's own plugins."""
    if reported is None or reported == Workspace.load().classes:
        return
    with Workspace.locked() as workspace:
        workspace.classes = reported
        workspace.save(update_fields=["classes_seen"])
        reports.forget_all()
