import pytest
from django.core import checks
from django.db import models
from django.test.utils import isolate_apps

from players.models import Player
from reldens_admin.workspace.fields import Reference, Varchar
from reldens_admin.workspace.links import Link, NamesFile
from reldens_admin.workspace.models import Content
from reldens_admin.workspace.system_checks import check_model
from rooms.models import Room


def declare(**body):
    with isolate_apps("rooms"):
        return type("Wrong", (Content,), {"__module__": "rooms.models", "key": Varchar()} | body)


def reference(to, on_delete=models.CASCADE, **options):
    return Reference(to, on_delete, related_name="+", **{"null": True} | options)


@pytest.mark.parametrize(
    ("body", "number", "words"),
    [
        ({"natural_key": ("kee",)}, 1, "natural_key names 'kee'"),
        ({"unique_keys": (("key", "scope"),)}, 1, "unique_keys names 'scope'"),
        ({"mentions": (NamesFile("icon", "custom/"),)}, 1, "mentions names 'icon'"),
        ({"list_columns": ("label",)}, 2, "list_columns names 'label'"),
        ({"parent_field": "key"}, 3, "parent_field is 'key'"),
        ({"parent_field": "player", "player": reference(Player)}, 3, "parent_field is 'player'"),
        ({"parent_field": "room", "room": reference(Room, models.PROTECT)}, 4, "does not cascade"),
        ({"parent_field": "above", "above": reference("self")}, 5, "circle"),
        ({"room": reference(Room, null=False)}, 6, "'room' must be a Reference"),
        ({"mentions": (Link("key", "rooms.Rom"),)}, 7, "The mention in 'key'"),
        ({"mentions": (Link("key", "rooms.Room", by="key"),)}, 7, "The mention in 'key'"),
        ({"room": reference(Room, to_field="title")}, 8, "'room' refers by 'title'"),
    ],
)
def test_a_wrong_declaration_fails_a_check_that_names_it(body, number, words):
    [error] = check_model(model := declare(**body))
    assert (error.id, error.obj) == (f"workspace.E{number:03}", model)
    assert words in error.msg


def test_django_runs_the_checks_on_every_table(monkeypatch):
    assert checks.run_checks(tags=[checks.Tags.models]) == []
    monkeypatch.setattr(Room, "natural_key", ("nmae",))
    assert [str(error.obj) for error in checks.run_checks(tags=[checks.Tags.models])] == [str(Room)]
