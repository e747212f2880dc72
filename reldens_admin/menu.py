"""The panel's menu. Its sections follow Reldens' guides."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from django.apps import apps
from django.utils.text import capfirst

from reldens_admin.workspace.models import Table


class Item(NamedTuple):
    label: str
    url_name: str
    permission: str
    #: A template that follows the label.
    badge: str = ""
    is_minor: bool = False


def _list(label: str, app: str, model: str) -> Item:
    return Item(label, f"admin:{app}_{model}_changelist", f"{app}.view_{model}")


_VIEW = "workspace.view_workspace"

#: In order, each with the pages that follow its tables. A table may name a section of its own.
_SECTIONS: dict[str, list[Item]] = {
    "Workspace": [
        Item("Home", "admin:index", _VIEW),
        Item("Problems", "workbench:problems", _VIEW),
        Item("Changes", "sync:changes", _VIEW, badge="sync/pending_count.html"),
        Item("History", "history:list", _VIEW),
        Item("Releases", "sync:releases", _VIEW),
        Item("Environments", "sync:environments", _VIEW),
        Item("Pull", "sync:pull", "workspace.pull"),
    ],
    "Rooms": [Item("World map", "world:map", "rooms.view_room")],
    "Game Objects": [Item("Files", "library:files", "workspace.view_gamefile")],
    "Respawn": [],
    "Items": [],
    "Skills": [Item("Balance", "balance:map", _VIEW)],
    "Features": [],
    "Users": [
        Item("Find a player", "support:start", "players.view_player"),
        Item("Actions on players", "support:record", "players.view_player"),
    ],
    "Settings": [
        Item("World physics", "config:world", "config.view_config"),
        _list("API tokens", "api", "token"),
        _list("Team", "auth", "user"),
    ],
}


@cache
def menu() -> dict[str, list[Item]]:
    tables = defaultdict(list)
    for model in apps.get_models():
        if issubclass(model, Table) and (place := model.menu):
            label = place.label or str(capfirst(model._meta.verbose_name_plural))
            app, name = model._meta.label_lower.split(".")
            tables[place.section].append(_list(label, app, name)._replace(is_minor=place.is_minor))
    return {
        name: sorted(tables[name] + _SECTIONS.get(name, []), key=lambda item: item.is_minor)
        for name in [*_SECTIONS, *tables]
    }
