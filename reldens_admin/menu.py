"""The panel's menu. Its sections follow Reldens' guides."""

from typing import NamedTuple


class Item(NamedTuple):
    label: str
    url_name: str
    permission: str


def _list(label: str, app: str, model: str) -> Item:
    return Item(label, f"admin:{app}_{model}_changelist", f"{app}.view_{model}")


_VIEW = "workspace.view_workspace"

MENU = {
    "Workspace": [
        Item("Home", "admin:index", _VIEW),
        Item("Problems", "workbench:problems", _VIEW),
        Item("Changes", "sync:changes", _VIEW),
        Item("History", "history:list", _VIEW),
        Item("Releases", "sync:releases", _VIEW),
        Item("Pull", "sync:pull", "workspace.pull"),
    ],
    "Rooms": [
        _list("Rooms", "rooms", "room"),
        Item("World map", "world:map", "rooms.view_room"),
        _list("Change points", "rooms", "changepoint"),
        _list("Return points", "rooms", "returnpoint"),
    ],
    "Game Objects": [
        _list("Objects", "objects", "gameobject"),
        _list("Class types", "objects", "objecttype"),
        Item("Maps and sprites", "library:files", "workspace.view_gamefile"),
    ],
    "Respawn": [_list("Respawn areas", "objects", "respawn")],
    "Users": [_list("Users", "players", "gameuser"), _list("Players", "players", "player")],
    "Settings": [
        _list("Config", "config", "config"),
        Item("World physics", "config:world", "config.view_config"),
        _list("Config types", "config", "configtype"),
        _list("API tokens", "api", "token"),
        _list("Team", "auth", "user"),
    ],
}
